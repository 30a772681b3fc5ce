# Schütze (1998): second-order context vectors, clustered by Buckshot.
data:
  path: ${SENSEWEAVE_DATA}/ja/tatoeba-senses.tsv
  background: ${SENSEWEAVE_DATA}/ja/livedoor.tar.xz
  max_usages: 50

pipeline:
  views: {second-order: second-order}
  clusterer: buckshot

grid:
  views.second-order.dimensions: {SVD: 100, no SVD: null}
  clusterer.clusters: [2, 10]

compare: {metrics: [purity, homogeneity, v-measure, ari]}
