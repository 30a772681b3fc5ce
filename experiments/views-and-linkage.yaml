# Remedies for association vectors that are all alike, other count-based views, and both linkages.
data:
  path: ${SENSEWEAVE_DATA}/ja/tatoeba-senses.tsv
  background: ${SENSEWEAVE_DATA}/ja/livedoor.tar.xz
  max_usages: 50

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
