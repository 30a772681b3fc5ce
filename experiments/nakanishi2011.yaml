# The systems of Nakanishi (2011), tables 4.2 to 4.16. See docs/nakanishi.md.
# For the thesis's own corpus, pass --data, --background and --words-file experiments/nakanishi2011-words.txt.
data:
  path: tatoeba
  background: livedoor
  max_usages: 50
  collapse_repeats: false

pipeline:
  views: [adjacent, context, association, topic]
  normalizer: none
  stop: {use: count-and-size, clusters: 10, largest_share: 0.2}

grid:
  normalizer: [z-score, relative, none]
  combiner:
    labels: {use: max, labels: true}
    no labels: {use: max, labels: false}
  stop.clusters: {Tc10: 10, Tc15: 15}

variants:
  kuoka: {select: {by: rel-coh, among: [adjacent, context, association, topic]}}
  adjacent: {views: [adjacent]}
  context: {views: [context]}
  association: {views: [association]}
  topic: {views: [topic]}
  random: {clusterer: random}
  kuoka / Tc15: {select: {by: rel-coh, among: [adjacent / Tc15, context / Tc15, association / Tc15, topic / Tc15]}}
  adjacent / Tc15: {views: [adjacent], stop.clusters: 15}
  context / Tc15: {views: [context], stop.clusters: 15}
  association / Tc15: {views: [association], stop.clusters: 15}
  topic / Tc15: {views: [topic], stop.clusters: 15}
  random / Tc15: {clusterer: random, stop.clusters: 15}
  # Table 4.1, which was published for 17 of the words only.
  kuoka's adjacent: {views: {adjacent: {use: adjacent, window: 1, pos_weight: 1}}}

compare:
  baseline: none / labels / Tc10

# On the thesis's corpus. From tables 4.2 to 4.9, and for "no labels" from 4.14 to 4.16, as printed.
published:
  z-score / labels / Tc10:
    {purity: 0.8000, inverse-purity: 0.3865, purity-f: 0.5071, homogeneity: 0.4715, completeness: 0.1795,
     v-measure: 0.2385, paired-precision: 0.6483, paired-recall: 0.2026, paired-f: 0.2953, r2: 0.868, ap: 0.828, clusters: 9.9}
  relative / labels / Tc10:
    {purity: 0.7711, inverse-purity: 0.6187, purity-f: 0.6731, homogeneity: 0.3573, completeness: 0.1836,
     v-measure: 0.2195, paired-precision: 0.5917, paired-recall: 0.3959, paired-f: 0.4458, r2: 0.645, ap: 0.857, clusters: 10}
  none / labels / Tc10:
    {purity: 0.7618, inverse-purity: 0.7099, purity-f: 0.7222, homogeneity: 0.3083, completeness: 0.1816,
     v-measure: 0.2031, paired-precision: 0.5870, paired-recall: 0.5090, paired-f: 0.5155, r2: 0.363, ap: 0.834, clusters: 10}
  kuoka:
    {purity: 0.7514, inverse-purity: 0.7534, purity-f: 0.7400, homogeneity: 0.2939, completeness: 0.1837,
     v-measure: 0.1986, paired-precision: 0.5862, paired-recall: 0.5756, paired-f: 0.5521}
  adjacent:
    {purity: 0.8114, inverse-purity: 0.5549, purity-f: 0.6377, homogeneity: 0.4873, completeness: 0.2281,
     v-measure: 0.2780, paired-precision: 0.6784, paired-recall: 0.3758, paired-f: 0.4401, r2: 0.528, ap: 0.819, clusters: 10}
  context:
    {purity: 0.7500, inverse-purity: 0.7620, purity-f: 0.7446, homogeneity: 0.2823, completeness: 0.1789,
     v-measure: 0.1919, paired-precision: 0.5820, paired-recall: 0.5835, paired-f: 0.5571, r2: 0.248, ap: 0.758, clusters: 10}
  association:
    {purity: 0.7492, inverse-purity: 0.7342, purity-f: 0.7281, homogeneity: 0.2853, completeness: 0.1836,
     v-measure: 0.1979, paired-precision: 0.5787, paired-recall: 0.5507, paired-f: 0.5342, r2: 0.258, ap: 0.772, clusters: 10}
  topic:
    {purity: 0.7649, inverse-purity: 0.5236, purity-f: 0.6065, homogeneity: 0.3736, completeness: 0.1697,
     v-measure: 0.2128, paired-precision: 0.6198, paired-recall: 0.3296, paired-f: 0.4019, r2: 0.583, ap: 0.767, clusters: 10}
  random:
    {purity: 0.7450, inverse-purity: 0.3102, purity-f: 0.4279, homogeneity: 0.3270, completeness: 0.1143,
     v-measure: 0.1541, paired-precision: 0.5748, paired-recall: 0.1329, paired-f: 0.2094}
  z-score / labels / Tc15:
    {purity: 0.8256, inverse-purity: 0.3454, purity-f: 0.4766, homogeneity: 0.5590, completeness: 0.1860,
     v-measure: 0.2582, paired-precision: 0.6621, paired-recall: 0.1532, paired-f: 0.2398, r2: 0.723, ap: 0.780, clusters: 13.7}
  relative / labels / Tc15:
    {purity: 0.8004, inverse-purity: 0.5472, purity-f: 0.6396, homogeneity: 0.4475, completeness: 0.1857,
     v-measure: 0.2041, paired-precision: 0.5869, paired-recall: 0.3044, paired-f: 0.3758, r2: 0.467, ap: 0.796, clusters: 15}
  none / labels / Tc15:
    {purity: 0.7978, inverse-purity: 0.6142, purity-f: 0.6858, homogeneity: 0.4297, completeness: 0.1884,
     v-measure: 0.2382, paired-precision: 0.5905, paired-recall: 0.3753, paired-f: 0.4359, r2: 0.260, ap: 0.760, clusters: 15}
  kuoka / Tc15:
    {purity: 0.7933, inverse-purity: 0.6091, purity-f: 0.6768, homogeneity: 0.4475, completeness: 0.1843,
     v-measure: 0.2345, paired-precision: 0.5936, paired-recall: 0.3770, paired-f: 0.4325}
  adjacent / Tc15:
    {purity: 0.8525, inverse-purity: 0.4360, purity-f: 0.5582, homogeneity: 0.6141, completeness: 0.2235,
     v-measure: 0.3008, paired-precision: 0.7067, paired-recall: 0.2445, paired-f: 0.3323, r2: 0.452, ap: 0.782, clusters: 15}
  context / Tc15:
    {purity: 0.7878, inverse-purity: 0.6446, purity-f: 0.6990, homogeneity: 0.4293, completeness: 0.1829,
     v-measure: 0.2272, paired-precision: 0.5833, paired-recall: 0.4138, paired-f: 0.4559, r2: 0.200, ap: 0.732, clusters: 15}
  association / Tc15:
    {purity: 0.7901, inverse-purity: 0.6300, purity-f: 0.6922, homogeneity: 0.4033, completeness: 0.1861,
     v-measure: 0.2331, paired-precision: 0.5837, paired-recall: 0.3995, paired-f: 0.4511, r2: 0.197, ap: 0.725, clusters: 15}
  topic / Tc15:
    {purity: 0.8025, inverse-purity: 0.4052, purity-f: 0.5309, homogeneity: 0.5000, completeness: 0.1731,
     v-measure: 0.2395, paired-precision: 0.6415, paired-recall: 0.1992, paired-f: 0.2928, r2: 0.483, ap: 0.734, clusters: 15}
  random / Tc15:
    {purity: 0.7486, inverse-purity: 0.2754, purity-f: 0.3912, homogeneity: 0.3771, completeness: 0.1216,
     v-measure: 0.1688, paired-precision: 0.5661, paired-recall: 0.1051, paired-f: 0.1707}
  z-score / no labels / Tc10:
    {purity: 0.8005, inverse-purity: 0.4027, purity-f: 0.5223, homogeneity: 0.4705, completeness: 0.1834,
     v-measure: 0.2031, paired-precision: 0.6423, paired-recall: 0.2176, paired-f: 0.3116}
  relative / no labels / Tc10:
    {purity: 0.7582, inverse-purity: 0.7587, purity-f: 0.7005, homogeneity: 0.3219, completeness: 0.2053,
     v-measure: 0.2197, paired-precision: 0.5914, paired-recall: 0.5871, paired-f: 0.5588}
  none / no labels / Tc10:
    {purity: 0.7537, inverse-purity: 0.7375, purity-f: 0.7319, homogeneity: 0.2874, completeness: 0.1880,
     v-measure: 0.2032, paired-precision: 0.5845, paired-recall: 0.5583, paired-f: 0.5411}
  z-score / no labels / Tc15:
    {purity: 0.8336, inverse-purity: 0.3464, purity-f: 0.6374, homogeneity: 0.5729, completeness: 0.1898,
     v-measure: 0.2650, paired-precision: 0.6611, paired-recall: 0.1580, paired-f: 0.2477}
  relative / no labels / Tc15:
    {purity: 0.7925, inverse-purity: 0.6224, purity-f: 0.6841, homogeneity: 0.4265, completeness: 0.1942,
     v-measure: 0.2410, paired-precision: 0.5927, paired-recall: 0.4937, paired-f: 0.4487}
  none / no labels / Tc15:
    {purity: 0.7909, inverse-purity: 0.6366, purity-f: 0.6947, homogeneity: 0.4065, completeness: 0.1904,
     v-measure: 0.2364, paired-precision: 0.5661, paired-recall: 0.4067, paired-f: 0.4535}
