# The adapter for Japanese and all other languages. See plugins/adapters/README.md.
data:
  - path: ${SENSEWEAVE_DATA}/train/semcor.tsv.xz
    language: en
    dictionary: /usr/share/wordnet  # WordNet 3.0, where Debian's wordnet-base puts it
  - path: ${SENSEWEAVE_DATA}/train/tatoeba.tsv.xz
    language: ja
    dictionary: ${SENSEWEAVE_DATA}/ja/jmdict-subset.xml.gz
shares: [0.6, 0.4]

leave_out:
  - {path: "${SENSEWEAVE_DATA}/en/semcor-wsi/semcorwsi_dataset_all_dev.csv", language: en}
  - {path: "${SENSEWEAVE_DATA}/en/senseval2/eng-lex-sample.evaluation.xml.gz", language: en, gold: "${SENSEWEAVE_DATA}/en/senseval2/eng-lex-sample.key.gz"}
  - {path: "${SENSEWEAVE_DATA}/en/line-hard-serve-interest", language: en}
  - {path: "${SENSEWEAVE_DATA}/en/dwug", language: en}
  - {path: "${SENSEWEAVE_DATA}/ja/tatoeba-senses.tsv", language: ja}
  - {path: "${SENSEWEAVE_DATA}/ja/jsemcor.xml.gz", language: ja, words_file: "${SENSEWEAVE_DATA}/ja/jsemcor-targets.txt"}

base: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
revision: 4328cf26390c98c5e3c738b4460a05b95f4911f5
held_out_words: 40
frozen_layers: 3
passage: 32
learning_rate: 0.0006
gloss_weight: 0.6
steps: 1000
