# Yokoyama, Omachi and Aso: the proposed method, its four controls, and senseweave's own. See docs/verbs.md.
data:
  path:
    - ${SENSEWEAVE_DATA}/ja/aozora-tsumu
    - ${SENSEWEAVE_DATA}/ja/kyoto-wikipedia.jsonl.gz
    - livedoor
  gold: ${SENSEWEAVE_DATA}/ja/tsumu-fillers.tsv

verbs:
  verb: 積む
  case: を
  systems:
    proposed: yokoyama
    control 1: {use: yokoyama, context: 0}
    control 2: {use: yokoyama, context: 0, all_cases: true}
    control 3: {use: yokoyama, fillers_only: true}
    control 4: {use: yokoyama, fillers_only: true, all_cases: true}
    all documents: {use: yokoyama, documents: null}
    mutual information: {use: yokoyama, measure: mutual-information}
    log-likelihood: {use: yokoyama, measure: log-likelihood}
    classic: classic
    neural: neural  # remove this line if the neural extra is not installed

# On the Mainichi Shimbun of 1991. Sense 1 is loading, and sense 2 accumulating.
published:
  proposed: {nouns: 158, err1: 0.05, err2: 0.19}
  control 1: {nouns: 80, err1: 0.00, err2: 0.75}
  control 2: {nouns: 111, err1: 0.00, err2: 0.75}
  control 3: {nouns: 76, err1: 0.15, err2: 0.50}
  control 4: {nouns: 103, err1: 0.57, err2: 0.44}
