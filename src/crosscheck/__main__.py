import sys

if not sys.flags.safe_path:
    del sys.path[0]  # the working folder, where a user's random.py or scipy.py would replace our imports

from crosscheck.cli import main

main()
