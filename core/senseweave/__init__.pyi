# ruff: noqa: I001
# The public names, in the order in which a newcomer needs them. Helpers for plugin authors are in `toolkit`.

# The four kinds of plugin that make a method
from .clustering.view import View as View
from .clustering.normalizer import Normalizer as Normalizer
from .clustering.combiner import Combiner as Combiner
from .clustering.stop_criterion import StopCriterion as StopCriterion
from .components.component import param as param
from .components.hooks import hookimpl as hookimpl
from .components.registry import register as register
from .components.registry import load_plugin as load_plugin
from .authoring.checks import check_plugin as check_plugin

# Tasks
from .tasks.run import run as run
from .tasks.induce import induce as induce
from .tasks.novel import novel as novel
from .tasks.verbs import verbs as verbs
from .tasks.tag import tag as tag
from .tasks.export import export as export
from .server.serving import serve as serve
from .tasks.score import score as score
from .tasks.train import train as train
from .tasks.example import example as example
from .tasks.open_corpus import OpenCorpus as OpenCorpus
from .tasks.workbench import Workbench as Workbench
from .senses.estimator import MultiViewClustering as MultiViewClustering
from .senses.multi_view_data import MultiViewData as MultiViewData
from .tasks.loading import load_result as load_result
from .tasks.data import list_data as list_data
from .tasks.data import get_data as get_data
from .tasks.cache import cache_info as cache_info
from .tasks.cache import clear_cache as clear_cache
from .data.keys import read_key as read_key
from .data.keys import write_key as write_key
from .authoring.catalogue import list_plugins as list_plugins
from .authoring.scaffold import new_plugin as new_plugin
from .authoring.schema import spec_schema as spec_schema
from .base.runtime import Runtime as Runtime

# Their results and errors
from .tasks.experiment import Experiment as Experiment
from .tasks.suite import Suite as Suite
from .tasks.results import KeyComparison as KeyComparison
from .tasks.induction import Induction as Induction
from .tasks.tag import Tagging as Tagging
from .tasks.verb_result import VerbResult as VerbResult
from .base.errors import SenseweaveError as SenseweaveError
from .base.version import __version__ as __version__

# The other kinds of plugin
from .components.component import Component as Component
from .clustering.clusterer import Clusterer as Clusterer
from .clustering.clusterer import Refiner as Refiner
from .clustering.clusterer import Selector as Selector
from .spec.preset import Preset as Preset
from .scoring.metric import Metric as Metric
from .scoring.protocol import Protocol as Protocol
from .data.reader import Reader as Reader
from .data.benchmark import Benchmark as Benchmark
from .text.analyzer import Analyzer as Analyzer
from .data.dictionary import Dictionary as Dictionary
from .studies.novelty.linker import Linker as Linker
from .studies.verbs.method import Measure as Measure
from .studies.verbs.method import VerbMethod as VerbMethod

# What plugins are handed, and what they return
from .text.usage import Usage as Usage
from .text.tokens import Token as Token
from .models.background import Background as Background
from .clustering.evidence import Evidence as Evidence
from .clustering.learning import TrainingWord as TrainingWord
from .clustering.space import NamedMatrix as NamedMatrix
from .clustering.formulas import Linear as Linear
from .clustering.formulas import Highest as Highest
from .clustering.formulas import Weighted as Weighted
from .clustering.tree import Tree as Tree
from .clustering.tree import Merge as Merge
from .scoring.answers import Answers as Answers
from .scoring.key import Key as Key
from .scoring.protocol import ByWord as ByWord
from .data.benchmark import Download as Download
from .base.files.sources import Source as Source
from .text.records import Record as Record
from .text.records import Document as Document
from .text.tokens import Form as Form
from .data.dictionary import Definition as Definition
from .studies.novelty.linker import Judgement as Judgement
from .studies.novelty.linker import KnownSense as KnownSense
from .studies.novelty.linker import Links as Links
from .studies.verbs.method import NounClusters as NounClusters

# Helpers that the manual's plugins use
from .studies.verbs.method import associations as associations
from .clustering.vectors import build_vectors as build_vectors
from .base.arrays import dense as dense
from .scoring.answers import mean_score as mean_score
from .base.files.tables import read_table as read_table
from .base.arrays import reciprocal as reciprocal
from .base.files.sources import single_source as single_source
from .base.files.markup import xml_elements as xml_elements

_IMPORTED_AT: float
