"""The steps of a training run, with a checkpoint from which it resumes. This module imports torch."""

import time
from collections.abc import Callable, Sequence

import numpy as np
import torch

from senseweave.base.arrays import Arrays
from senseweave.base.cache import Cache
from senseweave.base.feedback import log, progress
from senseweave.studies.training.batches import Sampler
from senseweave.studies.training.learner import Learner
from senseweave.studies.training.settings import TrainingSettings

CHECKPOINT_SECONDS = 60
STEPS_BETWEEN_SCORES = 500
WARM_UP_SHARE = 0.04
# The two maps have full rank, so they would learn the training words by heart at the LoRA matrices' rate.
MAP_RATE = 0.2


class Loop:
    def __init__(self, learner: Learner, settings: TrainingSettings, cache: Cache, key: str) -> None:
        """`key` covers all that the run depends on, and names its checkpoint."""
        self.learner, self.settings, self.cache, self.key = learner, settings, cache, key
        self.weights = learner.trainable()
        maps = [weights for name, weights in self.weights.items() if name.endswith("_map")]
        others = [weights for name, weights in self.weights.items() if not name.endswith("_map")]
        self.optimizer = torch.optim.AdamW([{"params": others}, {"params": maps}], fused=True)

    def run(self, samplers: Sequence[Sampler], shares: Sequence[float], report: Callable[[int], object]) -> None:
        steps, saved_at = self.settings.steps, time.monotonic()
        for step in progress(range(self._resume(), steps), "Training", unit="steps"):
            # Each step has its own generator, so a resumed run draws the batches that an unbroken one would.
            random = np.random.default_rng([self.settings.seed, step])
            sampler = samplers[random.choice(len(samplers), p=np.array(shares) / sum(shares))]
            self._learn(sampler, random, step)
            done = step + 1
            if done == steps or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                self.cache.store("training", self.key, self._state(done))
                saved_at = time.monotonic()
            if done % STEPS_BETWEEN_SCORES == 0 and done < steps:
                report(done)

    def _learn(self, sampler: Sampler, random: np.random.Generator, step: int) -> None:
        steps = self.settings.steps
        rate = self.settings.learning_rate * min((step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps)
        others, maps = self.optimizer.param_groups
        others["lr"], maps["lr"] = rate, rate * MAP_RATE
        batch = sampler.draw(random)
        if not batch.marks:
            return
        self.optimizer.zero_grad()
        self.learner.loss(batch, self.settings.gloss_weight).backward()  # type: ignore[no-untyped-call, unused-ignore]
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0)
        self.optimizer.step()

    def _state(self, done: int) -> Arrays:
        state = {"done": np.array(done)}
        for name, weights in self.weights.items():
            state[name] = weights.detach().cpu().numpy()
            for moment, tensor in self.optimizer.state[weights].items():
                state[f"{name}/{moment}"] = tensor.cpu().numpy()
        return state

    def _resume(self) -> int:
        """Take up the checkpoint, if there is one, and give the number of steps that are done."""
        state = self.cache.load("training", self.key)
        if state is None:
            return 0
        for stored, array in state.items():
            name, _, moment = stored.partition("/")
            tensor = torch.tensor(array, device=self.learner.device)
            if moment:
                self.optimizer.state[self.weights[name]][moment] = tensor
            elif name in self.weights:
                self.weights[name].data.copy_(tensor)
        log.info("Resuming after step %s of %s.", int(state["done"]), self.settings.steps)
        return int(state["done"])
