"""Types and helpers for plugin authors: all that the built-in plugins use beyond `senseweave` itself."""

# ruff: noqa: I001

# Arrays
from senseweave.base.arrays import Arrays as Arrays
from senseweave.base.arrays import Floats as Floats
from senseweave.base.arrays import Ints as Ints
from senseweave.base.arrays import Matrix as Matrix
from senseweave.base.arrays import pack_matrix as pack_matrix
from senseweave.base.arrays import unpack_matrix as unpack_matrix
from senseweave.base.arrays import unit_rows as unit_rows
from senseweave.models.counts import Vocabulary as Vocabulary
from senseweave.models.given_vectors import given_vectors as given_vectors

# Errors and messages
from senseweave.base.errors import InputError as InputError
from senseweave.base.errors import PluginError as PluginError
from senseweave.base.errors import SpecError as SpecError
from senseweave.base.errors import unknown as unknown
from senseweave.base.feedback import log as log
from senseweave.base.feedback import progress as progress

# Reading files
from senseweave.base.files.sources import sources as sources
from senseweave.base.files.tables import Row as Row
from senseweave.base.files.tables import has_columns as has_columns
from senseweave.base.files.tables import header_line as header_line
from senseweave.base.files.markup import Element as Element
from senseweave.base.files.markup import attributes as attributes
from senseweave.base.files.markup import has_element as has_element
from senseweave.base.files.markup import marked_text as marked_text
from senseweave.base.files.markup import xml_events as xml_events
from senseweave.text.records import GivenToken as GivenToken
from senseweave.data.reader import KeyLine as KeyLine
from senseweave.text.sentences import unwrap as unwrap

# Text
from senseweave.text.tokens import AnalyzedText as AnalyzedText
from senseweave.text.tokens import CONTENT_POS as CONTENT_POS
from senseweave.text.tokens import PARTICLE_RELATIONS as PARTICLE_RELATIONS
from senseweave.text.tokens import search_key as search_key
from senseweave.senses.marks import word_class as word_class
from senseweave.text.analyzer import Parser as Parser
from senseweave.text.analyzer import analyzer_for as analyzer_for
from senseweave.text.language import nearest_language as nearest_language
from senseweave.text.sentences import sentence_spans as sentence_spans
from senseweave.studies.verbs.frames import Filler as Filler
from senseweave.studies.verbs.frames import VerbFrames as VerbFrames

# Encoders
from senseweave.models.encoders.adapter import Adapter as Adapter
from senseweave.models.encoders.encoder import Encoder as Encoder
from senseweave.models.encoders.pieces import Marked as Marked
from senseweave.models.encoders.hub import Precision as Precision

# Clustering and scoring
from senseweave.spec.components import component as component
from senseweave.clustering.engine import agglomerate as agglomerate
from senseweave.clustering.space import Space as Space
from senseweave.clustering.space import Vectors as Vectors
from senseweave.clustering.tree import Linkage as Linkage
from senseweave.clustering.normalizer import Rescale as Rescale
from senseweave.clustering.combiner import Combine as Combine
from senseweave.scoring.answers import Labelling as Labelling
from senseweave.scoring.answers import harmonic_mean as harmonic_mean
