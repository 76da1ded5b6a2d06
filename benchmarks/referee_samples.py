"""The referee's CPU time on large samples and large counts, through `crosscheck.right`."""

import time

import numpy as np

from crosscheck import right


def seconds(name: str, **arguments: object) -> float:
    began = time.process_time()
    right(name, **arguments)
    return time.process_time() - began


def on_samples(size: int) -> dict[str, float]:
    rng = np.random.default_rng(0)
    x, y, group = (
        rng.normal(0, 1, size).tolist(),
        rng.normal(0, 2, size).tolist(),
        rng.integers(50, size=size),
    )
    cases = {
        "t_test_one_sample": {"x": x, "mu": 0, "level": 0.95},
        **{
            name: {"x": x, "y": y, "level": 0.95}
            for name in ("t_test_welch", "t_test_pooled", "pearson_test")
        },
        **{name: {"x": x, "y": y} for name in ("linear_fit", "rank_sum_test_normal")},
        "signed_rank_test_normal": {"x": x},
        "anova_oneway": {"y": y, "group": group.tolist()},
        "chisq_test": {"counts": (group + 500).tolist(), "rows": 100},
    }
    return {name: seconds(name, **case) for name, case in cases.items()}


if __name__ == "__main__":
    on_samples(1000)  # imports
    small, large = on_samples(100_000), on_samples(1_000_000)
    for name in small:
        print(f"{name:24} 1e5 values {small[name]:.3f} s, 1e6 values {large[name]:.2f} s")
    for name, more in (("fisher_test", {}), ("odds_ratio", {"level": 0.95})):
        pairs = ((5e8, 500_050_000), (3e7, 30_000_001), (1000, 1200), (1e8, 9e8))
        most = max(seconds(name, k1=k1, n1=1e9, k2=k2, n2=1e9, **more) for k1, k2 in pairs)
        print(f"{name:24} 1e9 per arm, the slowest of four tables {most:.4f} s")
