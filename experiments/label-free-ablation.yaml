# What each part of the English label-free preset adds. See docs/presets.md.
data:
  path: ${SENSEWEAVE_DATA}/en/senseval2/eng-lex-sample.training.xml.gz
  language: en
  max_usages: 80
  words_file: senseval2-words.txt

pipeline: label-free

variants:
  substitutes alone: {combiner.weights: {substitutes: 1, contextual: 0}}
  contextual alone: {combiner.weights: {substitutes: 0, contextual: 1}}
  no centring: {views.substitutes.centre: 0, views.contextual.centre: 0}
  inflection left in: {views.substitutes.inflection: 0, views.contextual.inflection: 0}
  never one sense: {refine: [{use: absorb-small, min_share: 0.03}]}

compare: {baseline: pipeline, metrics: [ari, v-measure, paired-f, b-cubed-f], average: usages}
