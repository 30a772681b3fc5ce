# Compares ways of combining three views. The 288 usages and their senses are model-written. They are of 12 words
# whose senses are unrelated, so scores on real text are lower. english.tsv and japanese.tsv are smaller tables.
data:
  path: homonyms.tsv

pipeline:
  views:
    adjacent: adjacent
    characters: {use: characters, reach: 100}
    association: {use: association, weighting: ppmi}
  clusterer: {use: agglomerative, linkage: average}
  stop: {use: cluster-count, clusters: 3}

grid:
  normalizer: [none, relative, z-score]
  combiner: [max, weighted-sum, learned-weights]

variants:
  adjacent-only: {views: [adjacent]}

compare:
  baseline: adjacent-only
  metrics: [purity, homogeneity, v-measure, paired-f, ari]
