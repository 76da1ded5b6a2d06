import sys

import pytest

from crosscheck.workers.python import active_environment


@pytest.mark.parametrize("mark", ["pipx_metadata.json", "uv-receipt.toml"])
def test_a_tool_install_checks_the_active_environment_and_any_other_its_own(tmp_path, monkeypatch, mark):
    project = tmp_path / "project"
    (project / "lib/python3.12/site-packages/scipy").mkdir(parents=True)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setenv("VIRTUAL_ENV", str(project))
    assert active_environment("scipy") is None
    (tmp_path / mark).touch()
    assert (active_environment(), active_environment("scipy")) == (str(project), str(project))
    assert active_environment("jax") is None
    monkeypatch.delenv("VIRTUAL_ENV")
    monkeypatch.setenv("CONDA_PREFIX", str(project))
    for name, expected in (("base", None), ("thesis", str(project))):
        monkeypatch.setenv("CONDA_DEFAULT_ENV", name)
        assert active_environment() == expected
