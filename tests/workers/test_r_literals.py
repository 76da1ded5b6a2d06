import os
import subprocess

from crosscheck.workers import r_install
from crosscheck.workers.r_literals import r_string


def test_r_reads_back_the_same_bytes_in_any_locale(tmp_path):
    texts = ['a "b" \\ `c`\r\n\t', "größer 𝜋 \u202e", "é" * 25_000, os.fsdecode(b"caf\xe9 \xc3\xa9.Rmd")]
    script = tmp_path / "texts.R"
    script.write_text("".join(f'cat(charToRaw({r_string(text)}), "\\n")\n' for text in texts), "ascii")
    rscript = r_install.installed(None) / "bin" / "Rscript"
    printed = subprocess.check_output([rscript, "--vanilla", script], env={**os.environ, "LC_ALL": "C"})
    assert [bytes.fromhex(line) for line in printed.decode().splitlines()] == list(map(os.fsencode, texts))
