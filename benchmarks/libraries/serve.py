import sys


def serve(**quantities):
    for line in sys.stdin:
        request, name, *words = line.split()
        try:
            answer = float(quantities[name](*map(float, words))) if name in quantities else "skip"
        except Exception as error:
            answer = f"error {error!r}"
        print("=", request, answer, flush=True)
