"""Sizes past which input is refused. docs/limits.md lists them for users."""

SPEC_CHARACTERS = 1_000_000
SPEC_VALUES = 200_000  # counted after aliases are expanded
SPEC_DEPTH = 40
SYSTEMS = 5_000
LINE_CHARACTERS = 20_000_000
WHOLE_FILE_BYTES = 1 << 30  # an archive member, or a file that is parsed in one piece
UNPACK_RATIO = 500
UNPACK_ALLOWANCE = 64 << 20  # the ratio is only judged past this many bytes
CLUSTERED_USAGES = 20_000
PARQUET_BATCH_ROWS = 256  # unpacked at a time, between checks of the size
