"""How many independent draws a set of Markov chains is worth."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import fft
from scipy.special import ndtri, stdtrit

from crosscheck.model import Column

_BATCHES = 30
_BEYOND_CHANCE = 3.0  # a variance from 30 batches is this many times too large about once in 1e7


@dataclass(frozen=True, order=True)
class EffectiveSampleSize:
    draws: float
    freedom: float
    """The degrees of freedom of that estimate."""

    def cautious(self, alpha: float) -> int:
        """Fewer draws, so that a test at `alpha` allows for the estimate's own error as a t-test does."""
        return int(self.draws * (ndtri(alpha / 2) / stdtrit(self.freedom, alpha / 2)) ** 2)


def effective_sample_size(
    chains: Sequence[Column], bands: Sequence[tuple[float, float]]
) -> EffectiveSampleSize:
    """The least effective sample size of the events `low < rank <= high`, ranks running from 0 to 1.

    The events are cut at the draws' own quantiles, so that draws from a wrong distribution have one too.
    The least is used for all of them, as a chain that seldom visits a tail understates that tail's error.
    """
    pooled = np.concatenate(chains)
    by_length = defaultdict(list)
    for chain in chains:
        by_length[len(chain)].append(chain)
    blocks = [np.stack(group) for group in by_length.values()]
    ordered, estimates = np.sort(pooled), []
    for band in bands:
        low, high = (ordered[int(rank * (len(pooled) - 1))] if rank else -np.inf for rank in band)
        share = float(np.mean((pooled > low) & (pooled <= high)))
        if 0 < share < 1:
            estimates.append(
                _estimate([np.where((b > low) & (b <= high), 1 - share, -share) for b in blocks])
            )
    return min(estimates, default=EffectiveSampleSize(1.0, 1.0))


def _estimate(blocks: list[Column]) -> EffectiveSampleSize:
    """Geyer's initial monotone sequence. Each block has a chain a row, centred on the mean of all chains,
    so that chains which disagree show as lasting autocorrelation."""
    total = sum(block.size for block in blocks)
    longest = max(block.shape[1] for block in blocks)
    covariance = np.zeros(longest + longest % 2)
    for block in blocks:
        length = block.shape[1]
        padded = fft.next_fast_len(2 * length, real=True)
        spectrum = np.sum(np.abs(fft.rfft(block, padded)) ** 2, axis=0)
        covariance[:length] += fft.irfft(spectrum, padded)[:length]
    pairs = covariance.reshape(-1, 2).sum(axis=1) / covariance[0]
    kept = pairs[: np.argmax(np.append(pairs, 0) <= 0)]
    # Never below 1: antithetic chains gain little at quantiles, and a gain is hard to estimate.
    inflation = max(2 * float(np.minimum.accumulate(kept).sum()) - 1, 1.0)

    # The sequence stops at the first gap, and so misses the walkers of an ensemble saved in turns.
    if total >= 10 * _BATCHES:
        flat = np.concatenate([block.ravel() for block in blocks])
        sums = np.array([batch.sum() for batch in np.array_split(flat, _BATCHES)])
        batched = float(np.sum(sums**2) / covariance[0]) * _BATCHES / (_BATCHES - 1)
        if batched > _BEYOND_CHANCE * inflation:
            return EffectiveSampleSize(total / batched, _BATCHES - 1)
    return EffectiveSampleSize(total / inflation, max(total / max(4 * len(kept) - 1, 1), 1.0))
