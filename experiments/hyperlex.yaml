# HyperLex (Véronis 2004), and its PageRank form (Agirre et al. 2006). A graph needs many usages.
data:
  path: line-hard-serve-interest
  max_usages: 2000
  collapse_repeats: false

pipeline:
  clusterer: {use: hyperlex, min_frequency: 10, min_cooccurrence: 5, min_neighbours: 6}

grid:
  clusterer.hubs: [frequency, pagerank]

compare: {metrics: [purity, homogeneity, v-measure, ari]}
