# Schwarz et al. (2010): k-means on the words of each usage's translation. This corpus has no gold
# senses, so `run` only counts clusters. To read them, and the rare senses:
#   senseweave novel $SENSEWEAVE_DATA/ja/kyoto-parallel.tsv.gz --word 積む --preset schwarz --out rare
data:
  path: ${SENSEWEAVE_DATA}/ja/kyoto-parallel.tsv.gz
  words: [積む, 市場, 開く, 手]
  max_usages: 300
  collapse_repeats: false

pipeline: schwarz

grid:
  clusterer.clusters: [5, 10]
