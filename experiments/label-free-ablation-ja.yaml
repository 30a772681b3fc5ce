# What each view of the Japanese label-free preset adds. See docs/presets.md.
data: {path: "${SENSEWEAVE_DATA}/ja/tatoeba-senses.tsv", language: ja}

pipeline: label-free

grid:
  combiner.weights:
    all: {contextual: 0.33, contextual-small: 0.33, adjacent: 0.14, characters: 0.2}
    both encoders: {contextual: 0.5, contextual-small: 0.5, adjacent: 0, characters: 0}
    contextual: {contextual: 1, contextual-small: 0, adjacent: 0, characters: 0}
    contextual-small: {contextual: 0, contextual-small: 1, adjacent: 0, characters: 0}
    no encoder: {contextual: 0, contextual-small: 0, adjacent: 0.4, characters: 0.6}

compare: {baseline: all, metrics: [ari, v-measure, paired-f]}
