# The questions that Nakanishi (2011) left open. docs/findings.md has the answers, and the command for English.
data:
  path: tatoeba
  background: livedoor
  max_usages: 50
  collapse_repeats: false

pipeline:
  views: {adjacent: adjacent, context: context, association: association, topic: topic}
  stop: {use: count-and-size, clusters: 10, largest_share: 0.2}

grid:
  normalizer: [none, relative, z-score, rank]
  combiner: [max, {use: max, labels: false}, weighted-sum, reciprocal-rank, self-weighting]

variants:
  distance-weighted: {views.association: distance-weighted-association}
  association alone: {views: [association]}
  distance-weighted alone: {views: [distance-weighted-association]}
  adjacent alone: {views: [adjacent]}
  selected normalizer: {select: {by: rel-coh, among: [none / max, relative / max, z-score / max]}}
  tuned Tc and Tr:
    tune:
      metric: ari
      grid: {stop.clusters: [2, 3, 5, 10, 15], stop.largest_share: [0.2, 0.5]}
  tuned weights:
    combiner: weighted-sum
    tune:
      metric: ari
      grid: {combiner.weights.adjacent: [1, 3], combiner.weights.association: [0, 1]}

compare:
  baseline: z-score / max
  metrics: [ari, homogeneity, v-measure, paired-f]
