import json
import os
import signal
import threading
import time

import psutil
import pytest
from distributed import Client, LocalCluster

RUN = ("run", "beta_quantile", "--regime", "production", "--cases", "600000", "--json", "-")


@pytest.fixture
def cluster():
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_that_loses_a_worker_gives_the_same_report(cli, cluster):
    killed = []

    def kill_one_midway():
        deadline = time.monotonic() + 300
        while len(cluster.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.tasks))) < 10:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        killed.append(next(iter(cluster.run(os.getpid).values())))
        os.kill(killed[0], signal.SIGKILL)

    killer = threading.Thread(target=kill_one_midway)
    killer.start()
    there = cli(*RUN, "--scheduler", cluster.scheduler.address)
    killer.join()
    assert killed
    assert json.loads(there.stdout) == json.loads(cli(*RUN).stdout), there.stderr
    assert [psutil.Process(pid).children() for pid in cluster.run(os.getpid).values()][0] == []  # noqa: RUF015


def test_a_bad_address_is_one_line(cli):
    result = cli("run", "wald", "--scheduler", "nonsense://127.0.0.1:1")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "cannot reach a Dask scheduler" in result.stderr
