"""A model's tokenizer: from its `tokenizer.json` alone where that will do, or else through transformers."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from senseweave.models.encoders.hub import Checkpoint
from senseweave.models.encoders.pieces import Parts, Tokenizer, frame, overlapping

NO_LIMIT = 1 << 30


class FileTokenizer(Tokenizer):
    def __init__(self, checkpoint: Checkpoint) -> None:
        import tokenizers

        with checkpoint.blamed():
            self._tokenizer = tokenizers.Tokenizer.from_file(str(checkpoint.file("tokenizer.json")))
            path = checkpoint.file("tokenizer_config.json")
            settings = json.loads(path.read_bytes()) if path else {}
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        normalizer = self._tokenizer.normalizer
        if isinstance(normalizer, tokenizers.normalizers.BertNormalizer) and "do_lower_case" in settings:
            normalizer.lowercase = bool(settings["do_lower_case"])
        self.longest = int(min(settings.get("model_max_length") or NO_LIMIT, NO_LIMIT))
        self.opening, self.closing = frame(self._tokenizer.encode("").ids)
        self.mask, self.mask_id = self._special(settings.get("mask_token"), "[MASK]", "<mask>")
        self.unknown_id = self._special(settings.get("unk_token"), "[UNK]", "<unk>")[1] or 0

    def pieces(self, texts: Sequence[Parts]) -> list[tuple[list[int], range]]:
        # One at a time, because a batch would start threads of its own.
        encodings = [self._tokenizer.encode("".join(parts), add_special_tokens=False) for parts in texts]
        return [(each.ids, _marked(each.offsets, parts)) for each, parts in zip(encodings, texts, strict=True)]

    def spellings(self) -> list[str]:
        tokens = [self._tokenizer.id_to_token(number) or "" for number in range(self._tokenizer.get_vocab_size())]
        decoder = self._tokenizer.decoder
        return [decoder.decode(["a", token])[1:] if decoder else f" {token}" for token in tokens]

    def _special(self, named: Any, *usual: str) -> tuple[str | None, int | None]:
        for token in (named.get("content") if isinstance(named, dict) else named, *usual):
            if token and (number := self._tokenizer.token_to_id(token)) is not None:
                return token, number
        return None, None


class TransformersTokenizer(Tokenizer):
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._tokenizer = tokenizer = checkpoint.tokenizer
        self.longest = tokenizer.model_max_length
        self.opening, self.closing = frame(tokenizer("").input_ids)
        self.mask, self.mask_id = tokenizer.mask_token, tokenizer.mask_token_id
        self.unknown_id = tokenizer.unk_token_id or 0

    def pieces(self, texts: Sequence[Parts]) -> list[tuple[list[int], range]]:
        found = []
        for parts in texts:
            if self._tokenizer.is_fast:
                options = {"add_special_tokens": False, "return_offsets_mapping": True, "verbose": False}
                encoding = self._tokenizer("".join(parts), **options)
                found.append((encoding.input_ids, _marked(encoding.offset_mapping, parts)))
            else:
                before, inside, after = (self._tokenizer.encode(part, add_special_tokens=False) for part in parts)
                found.append((before + inside + after, range(len(before), len(before) + len(inside))))
        return found

    def spellings(self) -> list[str]:
        tokens = self._tokenizer.convert_ids_to_tokens(range(len(self._tokenizer)))
        return [self._tokenizer.convert_tokens_to_string(["a", token])[1:] for token in tokens]


def tokenizer_of(checkpoint: Checkpoint) -> Tokenizer:
    return _loaded(checkpoint, checkpoint.version)


@cache
def _loaded(checkpoint: Checkpoint, _version: str) -> Tokenizer:
    return FileTokenizer(checkpoint) if checkpoint.runs_without_torch else TransformersTokenizer(checkpoint)


def _marked(offsets: Sequence[tuple[int, int]], parts: Parts) -> range:
    left, marked, _ = parts
    return overlapping(offsets, len(left), len(left) + len(marked))
