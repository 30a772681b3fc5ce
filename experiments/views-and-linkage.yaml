# Remedies for association vectors that are all alike, other count-based views, and both linkages.
data:
  path: tatoeba
  background: livedoor
  max_usages: 50
  collapse_repeats: false

pipeline:
  stop: {use: cluster-count, clusters: 7}
  refine: [{use: absorb-small, min_share: 0.05}]

grid:
  views:
    counts: [association]
    idf: [{use: association, weighting: idf}]
    ppmi: [{use: association, weighting: ppmi}]
    ppmi and svd: [{use: association, weighting: ppmi, dimensions: 100}]
    word-vectors: [word-vectors]
    neighbour-vectors: [neighbour-vectors]
    adjacent: [adjacent]
    local: [local]
  clusterer.linkage: {centroid: centroid, average: average}

variants:
  classic: classic

compare: {baseline: counts / centroid, metrics: [ari, v-measure, paired-f]}
