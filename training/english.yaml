# The English adapter. See plugins/adapters/README.md.
data:
  - path: ${SENSEWEAVE_DATA}/train/semcor.tsv.xz
    language: en
    dictionary: /usr/share/wordnet  # WordNet 3.0, where Debian's wordnet-base puts it

leave_out:
  - {path: "${SENSEWEAVE_DATA}/en/semcor-wsi/semcorwsi_dataset_all_dev.csv", language: en}
  - {path: "${SENSEWEAVE_DATA}/en/senseval2/eng-lex-sample.evaluation.xml.gz", language: en, gold: "${SENSEWEAVE_DATA}/en/senseval2/eng-lex-sample.key.gz"}
  - {path: "${SENSEWEAVE_DATA}/en/line-hard-serve-interest", language: en}
  - {path: "${SENSEWEAVE_DATA}/en/dwug", language: en}

base: sentence-transformers/all-mpnet-base-v2
revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
held_out_words: 40
frozen_layers: 3
passage: 32
steps: 2000
