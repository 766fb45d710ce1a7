"""Chomp: every winning move of three rectangles, against another program's sieve."""

from measure import BOUTON, find_peer, measure, report

if __name__ == "__main__":
    peer = find_peer("chomp-sieve")
    for rows, width in ((13, 13), (14, 14), (10, 24)):
        command = [BOUTON, "solve", "--rules", "chomp", "--threads", "1"] + [str(width)] * rows
        ours = measure(command, runs=3)
        work, figures = f"{rows} rows of {width}", f"{ours.seconds:.2f} s, {ours.mib:.0f} MiB"
        if peer is None:
            print(f"       {work}: {figures}")
            continue
        ratio = measure([peer, str(rows), str(width)], runs=3).seconds / ours.seconds
        report(work, f"{figures}, {ratio:.1f} times as fast as the peer", ratio > 1)
