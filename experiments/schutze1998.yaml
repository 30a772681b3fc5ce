# Schütze (1998): second-order context vectors, clustered by Buckshot.
data:
  path: tatoeba
  background: livedoor
  max_usages: 50
  collapse_repeats: false

pipeline:
  views: {second-order: second-order}
  clusterer: buckshot

grid:
  views.second-order.dimensions: {SVD: 100, no SVD: null}
  clusterer.clusters: [2, 10]

compare: {metrics: [purity, homogeneity, v-measure, ari]}
