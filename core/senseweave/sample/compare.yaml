# Compares ways of combining four views. The usages and their senses are model-written, and only show how things
# work: these views need far more text, so expect scores near chance. For Japanese, use japanese.tsv.
data:
  path: english.tsv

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
