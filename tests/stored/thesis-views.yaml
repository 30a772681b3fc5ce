# The thesis's four views on the small model-written sample.
data:
  path: ../../core/senseweave/sample/english.tsv

pipeline:
  views:
    adjacent: adjacent
    context: {use: context, topics: 8, topic_words: 10}
    association: association
    topic: {use: topic, topics: 8}
  stop: {use: count-and-size, clusters: 3, largest_share: 0.2}

grid:
  normalizer: [none, relative, z-score]
  combiner: [max, weighted-sum]

variants:
  adjacent-only: {views: [adjacent]}

compare:
  baseline: adjacent-only
  metrics: [purity, homogeneity, v-measure, paired-f, ari]
