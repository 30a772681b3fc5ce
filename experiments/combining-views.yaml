# Which way of combining views is best? Every normalizer with every combiner, in three languages. It needs the
# neural extra. docs/findings.md has the answer. The words are 20 of each set, evenly spaced in sorted order.
data: {max_usages: 40}

datasets:
  english:
    path: senseval2
    words: [art.n, begin.v, carry.v, child.n, colourless.a, develop.v, drift.v, facility.n, ferret.v, fit.a,
      grip.n, lady.n, local.a, nation.n, play.v, replace.v, serve.v, stress.n, treat.v, wander.v]
  japanese:
    path: tatoeba
    words: [お願い, ノート, 不自由, 以下, 借りる, 先生, 切る, 向く, 回す, 必要,
      掛かる, 曲がる, 法, 流れる, 禁煙, 組織, 結構, 記録, 誘う, 降りる]
  russian:
    path: active-dict
    words: [дар, девятка, декабрист, демократ, десятка, диаметр, дичь, доказательство, дорога, дура,
      дыхание, жаворонок, жила, заведение, заготовка, зажигалка, западня, затишье, звезда, злоупотребление]

split: {folds: 5}

pipeline:
  views:
    local: local
    characters: {use: characters, reach: 100}
    contextual: {use: contextual, model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
    trained: trained
  clusterer: {use: agglomerative, linkage: average}
  # Each cell has a scale of its own, so each learns where to cut from the other folds' words.
  stop: learned-threshold

grid:
  normalizer: [none, relative, z-score, rank]
  combiner:
    max: max
    max without labels: {use: max, labels: false}
    mean: mean
    weighted-sum: {use: weighted-sum, weights: {local: 0.5, characters: 0.5}}
    reciprocal-rank: reciprocal-rank
    self-weighting: self-weighting
    learned-weights: learned-weights

variants:
  local alone: {views: [local]}
  characters alone: {views: {characters: {use: characters, reach: 100}}}
  contextual alone:
    views: {contextual: {use: contextual, model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}}
  trained alone: {views: [trained]}
  # With one line for all views, log-odds only moves the scale of `none`. Here it cuts at a fixed probability.
  trained alone / log-odds:
    views: [trained]
    normalizer: {use: log-odds, scale: 7, offset: -4.9}
    combiner: weighted-sum
    stop: {use: same-sense, threshold: -0.708}
  z-score / mean / count-and-size: {combiner: mean, stop: count-and-size}
  z-score / mean / silhouette: {combiner: mean, stop: silhouette}

compare: {baseline: z-score / mean, metrics: [ari, v-measure, paired-f]}
