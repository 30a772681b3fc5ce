# Ways of choosing the number of senses. Each word's tree is built once, and cut in all these ways.
data:
  path: tatoeba
  max_usages: 50
  collapse_repeats: false

pipeline:
  views: [local]
  clusterer: {use: agglomerative, linkage: average}

grid:
  stop: [count-and-size, silhouette, calinski-harabasz, pk1, pk2, pk3, gap]
  refine: {as cut: [], absorbed: [{use: absorb-small, min_share: 0.05}]}

compare: {baseline: count-and-size / as cut, metrics: [ari, v-measure, paired-f], seeds: 2}
