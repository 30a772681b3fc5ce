"""The shipped adapters on their real base models, which are downloaded. The sentences are model-written."""

import pytest
from helpers import groups, write_rows

from senseweave import Runtime, induce, tag
from senseweave_plugins.presets.neural import SMALL_ENGLISH
from senseweave_plugins.views.trained import SHIPPED

pytest.importorskip("onnxruntime", reason="needs the neural extra")

BIRD = [
    "A crane stood on one leg in the marsh, watching for frogs.",
    "The cranes migrate south in long, noisy flocks every autumn.",
    "A young crane hatched in the nest beside the lake.",
    "The crane spread its grey wings and flew over the reeds.",
    "Birdwatchers counted forty cranes feeding in the stubble.",
    "The crane dipped its long beak into the water and caught a fish.",
]
MACHINE = [
    "A crane lifted the steel beams to the tenth floor.",
    "The crane operator lowered the container onto the ship.",
    "They hired a mobile crane to hoist the boiler onto the roof.",
    "Tower cranes loom over every building site in the city.",
    "The cable of the crane snapped and the load crashed down.",
    "Dock workers used a crane to unload the cargo.",
]
BORROW = [
    "銀行から大金を借りた。",
    "友人に千円を借りて切符を買った。",
    "父からお金を借りて家を建てた。",
    "彼は高い利子で資金を借りた。",
]
SWEET = [
    "このケーキはとても甘い。",
    "甘いお菓子が大好きだ。",
    "熟した桃は甘くておいしい。",
    "砂糖を入れすぎて紅茶が甘い。",
    "このりんごは蜜のように甘い。",
    "食後に甘いチョコレートを食べた。",
]
LENIENT = [
    "あの先生は採点が甘い。",
    "彼は自分の子供に甘い。",
    "親が娘に甘いのは困る。",
    "上司は部下の失敗に甘い。",
    "この会社は規則の運用が甘い。",
    "祖父は孫にとても甘い。",
]
CASTLE = [
    "На холме стоит старинный замок с высокими башнями.",
    "Рыцари осаждали замок целый месяц.",
    "Король жил в замке, окружённом рвом и стенами.",
    "Туристы осмотрели руины средневекового замка.",
    "Граф построил замок на берегу реки в пятнадцатом веке.",
    "В замке герцога устроили пышный бал.",
]
LOCK = [
    "Он вставил ключ в замок и открыл дверь.",
    "Вор взломал замок отмычкой.",
    "Слесарь заменил сломанный замок на входной двери.",
    "Она заперла дверь на замок и спрятала ключ.",
    "На воротах гаража висел ржавый замок без ключа.",
    "Замок щёлкнул, и дверца сейфа открылась.",
]


@pytest.fixture(scope="module")
def runtime(tmp_path_factory):
    return Runtime(tmp_path_factory.mktemp("cache"), jobs=1)


def table(word, texts, name="usages.tsv"):
    return write_rows(name, [{"word": word, "text": text} for text in texts])


def clusters(result):
    return [row["cluster"] for row in result.assignments()]


@pytest.mark.parametrize(
    ("word", "senses"), [("crane", [BIRD, MACHINE]), ("甘い", [SWEET, LENIENT]), ("замок", [CASTLE, LOCK])]
)
def test_the_default_tells_two_senses_apart(runtime, word, senses):
    result = induce(table(word, senses[0] + senses[1]), runtime=runtime)
    assert result.saved.preset == "neural"
    assert groups(clusters(result)) == groups([0] * 6 + [1] * 6)


@pytest.mark.parametrize(("word", "texts"), [("crane", MACHINE), ("借りる", BORROW), ("замок", LOCK)])
def test_one_sense_stays_one(runtime, word, texts):
    assert set(clusters(induce(table(word, texts), runtime=runtime))) == {1}


def test_detail_gives_finer_senses(runtime):
    counts = [len(set(clusters(induce(table("crane", BIRD + MACHINE), detail=x, runtime=runtime)))) for x in (-3, 0, 3)]
    assert counts == sorted(counts) and counts[0] < counts[-1]


def test_tag_is_sure_of_a_clear_usage_and_not_of_another_sense(runtime):
    result = induce(table("crane", BIRD + MACHINE), "senses", runtime=runtime)
    new = ["The crane lowered a concrete slab onto the truck.", "She craned her neck to see the stage."]
    clear, other = tag("senses", table("crane", new, "new.tsv"), runtime=runtime).assignments()
    assert clear["cluster"] == clusters(result)[-1]
    assert clear["confidence"] > 0.8 and other["confidence"] < 0.5


def test_results_record_the_models(runtime):
    models = induce(table("crane", BIRD), runtime=runtime).saved.provenance["models"]
    assert len(models["sentence-transformers/all-mpnet-base-v2"]) == len(models[SMALL_ENGLISH]) == 40
    assert models["adapter english"].startswith("sha256 ")


def test_the_adapters_stay_small():
    assert 0 < sum(file.stat().st_size for file in SHIPPED.glob("*/*")) < 25e6


def test_another_adapter_takes_the_place_of_the_shipped_one(runtime):
    result = induce(table("crane", BIRD + MACHINE), adapter=SHIPPED / "multilingual", runtime=runtime)
    assert [name for name in result.saved.provenance["models"] if "adapter" in name] == ["adapter multilingual"]
