"""Real PyMC draws, saved in each usual way, must pass for their own prior and fail for another.

Exits 1 if one does not. Without --python, PyMC is installed into a scratch environment.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

# Successes, trials, the prior that is sampled, and a wrong one.
MODELS = [
    (6, 15, "1,1", "1,4"),
    (18, 120, "20,180", "1,1"),
    (0, 10, "0.5,0.5", "1,1"),
    (999, 10118, "1,1", "100,100"),
    (10, 10, "1,1", "2,2"),
]
EXPORTS = ("posterior", "all", "extract")


def sample(models, seeds):
    """Runs under the Python that has PyMC, in the scratch folder."""
    import arviz as az
    import pymc as pm

    print(f"PyMC {pm.__version__}, ArviZ {az.__version__}", flush=True)
    for k, n, prior, _ in models:
        with pm.Model():
            pm.Binomial("y", n, pm.Beta("p", *map(float, prior.split(","))), observed=k)
            for seed in range(seeds):
                trace = pm.sample(chains=4, cores=1, random_seed=seed, progressbar=False)
                frames = (
                    trace.posterior.to_dataframe(),
                    trace.to_dataframe(),
                    az.extract(trace).to_dataframe(),
                )
                for export, frame in zip(EXPORTS, frames, strict=True):
                    frame.to_csv(f"{k}-{n}-{seed}-{export}.csv")


def gate(path, k, n, prior):
    command = [sys.executable, "-m", "crosscheck", "gate", "posterior", "--draws", path, "--json", "-"]
    result = subprocess.run(
        [*command, "--data", f"{k}/{n}", "--prior", prior], capture_output=True, text=True
    )
    if not result.stdout:
        sys.exit(result.stderr)
    return json.loads(result.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, help="a Python that has PyMC")
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--sample", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.sample:
        return sample(MODELS, options.seeds)
    sound = True
    with tempfile.TemporaryDirectory() as folder:
        python = (options.python or Path(folder, "env/bin/python")).absolute()
        if not options.python:
            subprocess.run([sys.executable, "-m", "venv", Path(folder, "env")], check=True)
            subprocess.run([python, "-m", "pip", "install", "-q", "pymc>=5,<6"], check=True)
        script = Path(__file__).absolute()
        subprocess.run([python, script, "--sample", f"--seeds={options.seeds}"], cwd=folder, check=True)
        for k, n, prior, wrong in MODELS:
            runs = [[f"{folder}/{k}-{n}-{seed}-{e}.csv" for e in EXPORTS] for seed in range(options.seeds)]
            own = [[gate(path, k, n, prior) for path in paths] for paths in runs]
            passed = sum(
                all(d["status"] == 0 and d["sampler"] == run[0]["sampler"] for d in run) for run in own
            )
            failed = sum(gate(paths[0], k, n, wrong)["status"] == 1 for paths in runs)
            biases = [f"{run[0]['sampler']['smallest_visible_bias'] or 1:.2f}" for run in own]
            print(
                f"{k}/{n}, Beta({prior}): {passed} of {len(runs)} pass, {failed} fail against Beta({wrong});"
                f" visible bias {min(biases)} to {max(biases)}"
            )
            sound &= passed == failed == len(runs)
    return not sound


if __name__ == "__main__":
    sys.exit(main())
