# Kuoka (2008): cluster once in each view, and keep the clustering with the highest rel-coh.
data:
  path: tatoeba
  background: livedoor
  max_usages: 50
  collapse_repeats: false

pipeline:
  views:
    adjacent: {use: adjacent, window: 1, pos_weight: 1}
    context: context
    association: association
    topic: topic
  normalizer: none
  combiner: weighted-sum
  stop: {use: cluster-count, clusters: 10}

variants:
  k-means, selected:
    clusterer: {use: k-means, clusters: 10}
    select: &by-view
      by: rel-coh
      grid:
        views: [[{use: adjacent, window: 1, pos_weight: 1}], [context], [association], [topic]]
  agglomerative, selected: {select: *by-view}

compare: {baseline: pipeline, metrics: [purity, homogeneity, v-measure, ari], seeds: 3}
