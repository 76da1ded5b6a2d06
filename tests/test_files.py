import time
from concurrent.futures import ThreadPoolExecutor

from crosscheck.files import update_file


def test_updates_at_once_all_count_and_leave_nothing_behind(tmp_path):
    def add(letter):
        update_file(tmp_path / "list", lambda text: time.sleep(0.01) or text + letter)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add, "abcd"))
    assert [sorted(path.read_text()) for path in tmp_path.iterdir()] == [list("abcd")]
