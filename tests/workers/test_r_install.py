import json
import os
import subprocess

import pytest

from crosscheck.errors import InputError, UnavailableError
from crosscheck.workers import r_install


def test_an_interrupted_install_is_not_taken_for_an_r(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSCHECK_HOME", str(tmp_path))
    monkeypatch.delenv("CROSSCHECK_R_VERSION", raising=False)
    for version in ("4.3.3", "4.5.2", "4.5.10", "4.6.0"):
        (tmp_path / f"r-{version}" / "bin").mkdir(parents=True)
    with pytest.raises(UnavailableError, match="run `crosscheck install-r`"):
        r_install.installed()
    (tmp_path / "r-4.6.0.old").mkdir()
    for folder in tmp_path.iterdir():
        (folder / "crosscheck-complete").touch()
    assert [r_install.installed(wanted).name for wanted in (None, "4.3", "4")] == [
        "r-4.5.10",
        "r-4.3.3",
        "r-4.6.0",
    ]
    with pytest.raises(UnavailableError, match=r"install-r --version 4\.4"):
        r_install.installed("4.4")
    with pytest.raises(InputError, match="looks like 4"):
        r_install.install("../4")


def test_r_s_launcher_works_from_a_folder_with_a_space(tmp_path):
    real, prefix = r_install.installed(), tmp_path / "my r é"
    prefix.symlink_to(real)
    script = (real / "lib/R/bin/R").read_bytes().replace(bytes(real), bytes(prefix))
    (tmp_path / "R").write_bytes(r_install.quote_paths(script))
    command = ["sh", tmp_path / "R", "--vanilla", "--no-echo", "-e", "cat(R.home())"]
    env = {"PATH": os.defpath, "LC_ALL": "C.UTF-8"}
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == (f"{prefix}/lib/R", "")


def test_a_failed_install_keeps_the_r_that_was_there_and_clears_what_a_killed_one_left(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSCHECK_HOME", str(tmp_path))
    for file in ("r-4.5.3/crosscheck-complete", "r-4.3.3/crosscheck-unfinished", "crosscheck-downloads/part"):
        (tmp_path / file).parent.mkdir()
        (tmp_path / file).touch()
    with pytest.raises(UnavailableError, match=r"could not get R 4\.5\.3"):
        r_install.install("4.5", ["not [[ a package"], afresh=True)
    assert list(tmp_path.iterdir()) == [r_install.installed("4.5")]


def test_an_r_that_is_ready_needs_no_write_access(tmp_path, cli):
    real = r_install.installed()
    (tmp_path / real.name).symlink_to(real)
    result = cli("install-r", "--version", real.name[2:], env={"CROSSCHECK_HOME": str(tmp_path)})
    assert (result.returncode, result.stderr) == (0, "")
    assert os.listdir(tmp_path) == [real.name]  # noqa: PTH208


@pytest.mark.parametrize(("name", "cause"), [("a$b", "fails on the '$'"), ("file/r", "Not a directory")])
def test_an_unfit_home_is_refused_before_any_download(tmp_path, cli, name, cause):
    (tmp_path / "file").touch()
    result = cli("install-r", env={"CROSSCHECK_HOME": str(tmp_path / name)})
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


def test_a_user_without_a_home_folder_is_told_what_to_set(monkeypatch):
    monkeypatch.setenv("CROSSCHECK_HOME", "~no-such-user/r")
    with pytest.raises(UnavailableError, match="set HOME or CROSSCHECK_HOME"):
        r_install.installed()


def test_every_package_that_a_mirror_lacks_is_named_at_once(tmp_path, cli):
    def entry(name, version, *depends):
        record = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": depends}
        return {f"{name}-{version}-0.tar.bz2": record | {"subdir": "noarch"}}

    packages = entry("r-base", "4.5.3") | entry("rpy2", "3.6") | entry("r-knitr", "1.50")
    packages |= entry("r-here", "1.0") | entry("r-old", "1.0", "r-base <4")
    (tmp_path / "mirror" / "noarch").mkdir(parents=True)
    (tmp_path / "mirror" / "noarch" / "repodata.json").write_text(json.dumps({"packages": packages}))
    wanted = [f"--package={name}" for name in ("r-absent", "r-here", "r-old", "r-gone")]
    env = {"CROSSCHECK_HOME": str(tmp_path / "home")}
    result = cli("install-r", "--channel", tmp_path / "mirror", *wanted, env=env)
    assert (result.returncode, "has no r-absent, r-old, r-gone for that R" in result.stderr) == (2, True)
    assert not list((tmp_path / "home").glob("r-*"))
