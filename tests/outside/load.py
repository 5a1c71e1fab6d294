#!/usr/bin/env python3
"""Eight clients write, retract, judge, ask and follow the feed. No request may fail, the store must
hold exactly what was acknowledged, the feed must add up to the export, and `verify` must pass.

usage: load.py PROGRAM SECONDS
"""

import collections
import concurrent.futures
import json
import random
import subprocess
import sys
import tempfile
import time

from served import Client, Server

CLIENTS = 8
GRAPHS = ("atlas", "archive")
COLUMNS = ("head", "relation", "tail", "start", "end")


def career(dice, person):
    """Three terms of office, as each graph tells them."""
    terms = [(dice.randrange(2000), dice.randrange(1700, 2000), dice.randint(1, 12), dice.randint(1, 28))
             for _ in range(3)]
    return {graph: [(f"{graph}{person}", f"{graph} held", f"{graph}{office}",
                     f"{year}-{month:02}-{day:02}", str(year + 4)) for office, year, month, day in terms]
            for graph in GRAPHS}


def rows(facts):
    return [dict(zip(COLUMNS, fact)) for fact in facts]


def drive(port, number, seconds):
    """Returns the facts that must be in each graph, the number of requests, and the last offset."""
    client, dice = Client(port), random.Random(number)
    facts = {graph: set() for graph in GRAPHS}
    people, since, offset, requests = [], 0, 0, 0

    def write(method, path, body, **query):
        nonlocal offset
        offset += 1
        report = client.ok(method, path, body, log=f"client{number}", offset=offset,
                           wait=dice.choice([0, 0, 0, 30]), **query)
        assert not report["replayed"], report

    end = time.monotonic() + seconds
    while time.monotonic() < end:
        requests += 1
        roll = dice.random() if people else 0
        person, told = dice.choice(people) if people else (None, None)
        if roll < 0.15:
            person = f"_{number}_{len(people)}"
            people.append((person, career(dice, person)))
            for graph, new in people[-1][1].items():
                write("POST", "/facts", rows(new), graph=graph)
                facts[graph].update(new)
            requests += 1
        elif roll < 0.18:
            write("DELETE", "/facts", rows(told["archive"][:1]), graph="archive")
            facts["archive"].discard(told["archive"][0])
        elif roll < 0.21:
            pair = {"source": f"archive{person}", "target": f"atlas{person}"}
            write("POST", "/judgements", pair, source="archive", target="atlas")
        elif roll < 0.8:
            graph = dice.choice(GRAPHS)
            client.ok("GET", "/alignment", graph=graph, id=graph + person, top=3)
        elif roll < 0.85:
            client.ok("GET", "/explanations", graph="archive", id=f"archive{person}")
        elif roll < 0.9:
            listed = client.ok("GET", "/facts", graph="atlas", id=f"atlas{person}")["facts"]
            assert len(listed) == len(set(told["atlas"])), listed
        elif roll < 0.97:
            page = client.ok("GET", "/changes", since=since, limit=100)
            assert [each["seq"] for each in page["changes"]] == list(range(since + 1, page["next"] + 1))
            since = page["next"]
        else:
            client.ok("GET", "/status")
    assert client.ok("GET", "/offsets", log=f"client{number}")["offset"] == offset
    return facts, requests, offset


def main(program, seconds, store):
    def run(command, *arguments):
        output = subprocess.check_output([program, command, store, *arguments, "--json"], text=True)
        return [json.loads(line) for line in output.splitlines()]

    server = Server(program, store)
    try:
        for graph in GRAPHS:  # So that the first is the reference.
            Client(server.port).ok("POST", "/names", {"id": "first", "name": "First"}, graph=graph)
        with concurrent.futures.ProcessPoolExecutor(CLIENTS) as pool:
            results = list(pool.map(drive, [server.port] * CLIENTS, range(CLIENTS), [seconds] * CLIENTS))
        latencies = Client(server.port).ok("GET", "/status")["latencies"]
        status, messages = server.stop()
        assert status == 0, messages
    finally:
        server.kill()

    assert run("verify") == [{"sound": True, "problems": []}]
    for graph in GRAPHS:
        stored = {tuple(fact[column] for column in COLUMNS) for fact in run("facts", graph)}
        assert stored == set().union(*(facts[graph] for facts, _, _ in results)), graph
    run("align")
    links = collections.Counter()
    for change in run("changes"):
        links[change["source"], change["target"]] += 1 if change["type"] == "linked" else -1
    exported = [(link["source"], link["target"]) for link in run("export", "archive", "atlas")]
    assert exported and links == collections.Counter(exported)

    print(f"{sum(each[1] for each in results)} requests, {sum(each[2] for each in results)} writes, "
          f"{len(exported)} links; none failed, none lost, and the store is sound")
    print(messages, end="")
    for name, times in latencies.items():
        if times["count"] > 0:
            print(f"{name:20} median {times['median_ms']:8.3f} ms, 99% {times['p99_ms']:8.3f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], float(sys.argv[2]), folder + "/store")
