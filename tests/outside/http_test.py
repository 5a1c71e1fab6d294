#!/usr/bin/env python3
"""Tests `hydrastore serve` as its clients see it. usage: http_test.py PROGRAM [TEST...]"""

import contextlib
import gzip
import json
import os
import select
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from served import Client, Server, environment

PROGRAM = sys.argv.pop(1)
EXAMPLES = Path(__file__).parents[2] / "examples"
TSV = {"Content-Type": "text/tab-separated-values"}
FACT = {"head": "a", "relation": "r", "tail": "b"}
LATER = {"head": "L35", "relation": "paid at", "tail": "L91", "start": 1896, "end": 1913}
TOKEN = "a-token-for-this-test"


class ServerTest(unittest.TestCase):
    def setUp(self):
        self.store = self.enterContext(tempfile.TemporaryDirectory()) + "/store"

    def serve(self, *options, **token):
        self.server = Server(PROGRAM, self.store, *options, **token)
        self.addCleanup(self.server.kill)
        self.client = self.connect()
        self.ok = self.client.ok

    def connect(self):
        client = Client(self.server.port)
        self.addCleanup(client.close)
        return client

    def serve_example(self, *options):
        self.serve(*options)
        for graph in "encyclopedia", "ledger":
            for path, ending in ("/facts", ".tsv"), ("/names", ".names.tsv"):
                self.ok("POST", path, (EXAMPLES / (graph + ending)).read_bytes(), TSV, graph=graph)

    def command(self, name, *arguments, token=None):
        return subprocess.run([PROGRAM, name, self.store, *arguments], env=environment(token),
                              capture_output=True, text=True, timeout=30, check=False)

    def refused(self, status, words, *arguments, **query):
        got, answer = self.client.ask(*arguments, **query)
        self.assertEqual(got, status, answer)
        self.assertEqual(self.client.headers["Content-Type"], "application/json")
        self.assertIn(words, f"{answer['error']['code']}: {answer['error']['message']}")

    def matches(self, entity):
        return [each["id"] for each in self.ok("GET", "/alignment", graph="ledger", id=entity)["matches"]]

    def await_count(self, route, count):
        end = time.monotonic() + 30
        while self.ok("GET", "/status")["latencies"][route]["count"] < count:
            self.assertLess(time.monotonic(), end)


class Requests(ServerTest):
    def test_answers_as_the_commands_do(self):
        self.serve_example()
        self.assertEqual(self.matches("L33"), ["E3"])
        best, = self.ok("GET", "/alignment", graph="ledger", id="L32", top=1)["matches"]
        self.assertEqual(best["name"], "Agnes Holloway")
        why = self.ok("GET", "/explanations", graph="ledger", id="L33", other="E1")["explanations"]
        self.assertEqual([each["target"]["id"] for each in why], ["E1"])
        self.assertNotEqual(why[0]["outcome"], "accepted")
        printed = self.command("facts", "ledger", "--during", "1880", "--json").stdout.splitlines()
        listed = self.ok("GET", "/facts", graph="ledger", during="1880")
        self.assertEqual(listed, {"facts": [json.loads(line) for line in printed], "more": False})
        self.assertEqual(self.ok("GET", "/facts", graph="ledger", during="1880", limit=1),
                         {"facts": listed["facts"][:1], "more": True})
        self.assertEqual(self.ok("POST", "/facts", listed["facts"], graph="ledger")["facts_repeated"], len(printed))

    def test_looks_up_many_at_once(self):
        self.serve_example()
        strangers = [f"https://example.org/people/{n}" for n in range(98)]
        found = self.ok("GET", "/alignments", graph="ledger", id=["L33", *strangers, "L36"])
        self.assertEqual(found["unknown"], strangers)
        self.assertEqual(found["alignments"], [self.ok("GET", "/alignment", graph="ledger", id=each)
                                               for each in ("L33", "L36")])
        self.refused(404, "no_such_graph", "GET", "/alignments", graph="lodger", id="L33")
        self.refused(400, "twice", "GET", "/alignment", graph="ledger", id=["L33", "L36"])

    def test_writes_retractions_and_judgements_move_the_links(self):
        self.serve_example()
        report = self.ok("POST", "/facts", LATER, graph="ledger")
        self.assertEqual((report["facts_added"], report["aligned"], report["warnings"]), (1, True, []))
        self.assertEqual(self.matches("L35"), ["E5"])
        self.assertEqual(self.ok("DELETE", "/facts", [LATER], graph="ledger")["facts_removed"], 1)
        self.assertEqual(self.matches("L35"), [])
        pair = {"source": "ledger", "target": "encyclopedia"}
        said = {"source": "L33", "target": "E3", "verdict": "different", "author": "Ada"}
        self.refused(400, "body:1", "POST", "/judgements", [{"source": "L31", "target": "E1"}, said], **pair)
        self.assertEqual(self.ok("POST", "/judgements", [said], **pair)["verdicts"], {"different": 1})
        self.assertNotIn("E3", self.matches("L33"))
        self.assertLess(said.items(), self.ok("GET", "/judgements", **pair)["judgements"][0].items())
        name = {"id": "L36", "name": "Oakes, Bridget"}
        self.assertEqual(self.ok("DELETE", "/names", name, graph="ledger")["names_removed"], 1)
        self.ok("DELETE", "/entities", graph="ledger", id="L33")
        self.refused(404, "no_such_entity", "GET", "/alignment", graph="ledger", id="L33")

    def test_a_judgement_may_be_of_one_entity_but_has_no_unknown_key(self):
        self.serve_example()
        pair = {"source": "ledger", "target": "encyclopedia"}
        said = {"source": "L33", "target": "E1"}
        self.refused(400, '"verdit" seems to hold', "POST", "/judgements", said | {"verdit": "no"}, **pair)
        self.refused(400, 'unknown columns: "note"', "POST", "/judgements", said | {"note": "as before"}, **pair)
        self.refused(400, '"verdit"', "POST", "/judgements", [said] * 2000 + [said | {"verdit": "no"}], **pair)
        self.refused(400, '"target" is empty', "POST", "/judgements", {"source": "L33"}, **pair)
        self.assertEqual(self.ok("GET", "/judgements", **pair)["judgements"], [])
        for one in {"source": "L36"}, {"target": "E5"}:
            report = self.ok("POST", "/judgements", one | {"verdict": "no_counterpart"}, **pair)
            self.assertEqual((report["verdicts"], report["warnings"]), ({"no_counterpart": 1}, []))
        self.assertIn("ledger L999", self.ok("POST", "/judgements", said | {"source": "L999"}, **pair)["warnings"][0])

    def test_a_review_of_other_entities_is_refused(self):
        self.serve_example()
        pair = {"source": "ledger", "target": "encyclopedia"}
        row = {"source": "L33", "target": "E3", "verdict": "different", "reason": "doubtful",
               "source_name": "Varley, Thomas", "target_name": "Thomas Varley"}
        self.refused(400, "the review has", "POST", "/judgements", row | {"target": "E5"}, **pair)
        self.assertEqual(self.ok("GET", "/judgements", **pair)["judgements"], [])
        self.assertEqual(self.ok("POST", "/judgements", row, **pair)["verdicts"], {"different": 1})

    def test_no_message_recommends_an_option_of_the_commands(self):
        self.serve()
        for body, headers in (({"head": "a"}, None), (FACT | {"start": "01/02/2003"}, None),
                              (FACT | {"colour": "red"}, None), (b"head\trelation\ttail\n\xff\tr\tb", TSV)):
            self.assertNotIn("--", str(self.client.ask("POST", "/facts", body, headers, graph="g")))

    def test_the_feed_pages_and_waits(self):
        self.serve_example()
        whole = self.ok("GET", "/changes")
        first = self.ok("GET", "/changes", limit=2)
        self.assertEqual(first, {"changes": whole["changes"][:2], "more": True, "next": 2})
        self.assertEqual(self.ok("GET", "/changes", since=2)["changes"], whole["changes"][2:])
        follower = self.connect()
        follower.request("GET", f"/changes?since={whole['next']}&wait=30")
        self.assertEqual(select.select([follower.sock], [], [], 0.2)[0], [])
        ingested = self.command("ingest", "ledger", str(EXAMPLES / "ledger.later.tsv"))
        self.assertEqual(ingested.returncode, 0, ingested.stderr)
        changes = follower.answer()[1]["changes"]
        self.assertIn(("linked", "L35", "E5"), [(it["type"], it["source"], it["target"]) for it in changes])
        self.refused(400, "99", "GET", "/changes", since=99, wait=30)

    def test_status_tells_the_queue_the_lag_and_the_latencies(self):
        self.serve_example()
        many = "".join(f"p{n}\tr\tp{n * 7 % 9001}\t{1000 + n % 900}\n" for n in range(20_000)).encode()
        report = self.ok("POST", "/facts", many, TSV, graph="ledger", wait=0, durable="false")
        busy = self.ok("GET", "/status")
        self.assertFalse(report["aligned"])
        self.assertGreater(min(busy["queued"], busy["lag_ms"]), 0)
        self.await_count("alignment", 5)
        idle = self.ok("GET", "/status")
        self.assertEqual((idle["queued"], idle["lag_ms"], idle["background_error"]), (0, 0, ""))
        writes = idle["latencies"]["POST /facts"]
        self.assertEqual(writes["count"], 3)
        self.assertTrue(0 < writes["median_ms"] <= writes["p99_ms"])

    def test_a_write_that_is_sent_again_after_a_crash_is_done_once(self):
        self.serve()
        self.assertIsNone(self.ok("GET", "/offsets", log="wal")["offset"])
        self.ok("POST", "/facts", FACT, graph="g", log="wal", offset=0)
        self.ok("DELETE", "/facts", FACT, graph="g", log="wal", offset=1)
        self.server.kill()
        self.serve()
        self.assertEqual(self.ok("GET", "/offsets", log="wal")["offset"], 1)
        self.assertTrue(self.ok("POST", "/facts", FACT, graph="g", log="wal", offset=0)["replayed"])
        self.assertEqual(self.ok("GET", "/facts", graph="g")["facts"], [])

    def test_text_stays_text(self):
        self.serve()
        odd = 'https://x.org/a b?c=d&e=%41+"},[{\\ ж<script>'
        self.ok("POST", "/facts", [FACT | {"head": odd}, FACT | {"tail": "x\ny", "kind": "literal"}], graph=odd)
        self.assertEqual(self.ok("GET", "/alignment", graph=odd, id=odd)["id"], odd)
        self.assertEqual(self.ok("GET", "/facts", graph=odd, id="a")["facts"][0]["tail"], "x\ny")
        self.refused(404, "no_such_entity", "GET", "/alignment", graph=odd, id="a\0b")
        self.refused(404, "no_such_graph", "GET", "/alignment", graph=b"\xff", id="a")

    def test_reads_each_kind_of_body(self):
        self.serve()
        for graph, body in {"application/x-ndjson": (json.dumps(FACT) + "\n" + json.dumps(LATER)),
                            "text/csv; charset=utf-8": 'head,relation,tail\na,r,"b,c"\na,r,d'}.items():
            report = self.ok("POST", "/facts", body.encode(), {"Content-Type": graph}, graph=graph)
            self.assertEqual(report["facts_added"], 2)
        self.assertIn("colour", self.ok("POST", "/facts", FACT | {"colour": "red"}, graph="g")["warnings"][0])

    def test_bad_requests_get_json_and_change_nothing(self):
        self.serve()
        self.refused(400, "body:2", "POST", "/facts", [FACT, FACT | {"start": "soon"}], graph="g")
        for body in (b"", b"{", b"[1, 2]", b'{"head": "a"}', b"[" * 100_000, b'{"a":' * 100_000,
                     gzip.compress(json.dumps(FACT).encode())):
            self.refused(400, "invalid_argument: body", "POST", "/facts", body, graph="g")
        self.refused(400, "graph needs a value", "POST", "/facts", FACT)
        self.refused(400, "go together", "POST", "/facts", FACT, graph="g", offset=1)
        self.refused(400, "from 0 to 30", "POST", "/facts", FACT, graph="g", wait=31)
        self.refused(400, "true or false", "POST", "/facts", FACT, graph="g", durable="no")
        self.refused(400, "whole number", "GET", "/changes", since=-1)
        self.refused(400, '"sinse"', "GET", "/changes", sinse=1)
        self.refused(404, "no_such_path", "GET", "/")
        self.refused(405, "wrong_method", "PUT", "/facts")
        self.assertEqual(self.client.headers["Allow"], "GET, POST, DELETE")
        self.assertEqual(self.ok("GET", "/status")["graphs"], [])


class Access(ServerTest):
    def test_an_unsafe_start_is_refused(self):
        for options, token, words in ((["--host", "0.0.0.0"], None, "needs a token"),
                                      (["--host", "::"], None, "needs a token"),
                                      ([], "tiny", "at least 16"), ([], "", "at least 16"),
                                      (["--allow-origin", "*"], None, "not an origin"),
                                      (["--allow-origin", "null"], None, "not an origin"),
                                      (["--allow-origin", "https://a.example/"], None, "not an origin")):
            outcome = self.command("serve", "--port", "0", *options, token=token)
            self.assertEqual(outcome.returncode, 2)
            self.assertIn(words, outcome.stderr)
            self.assertNotIn("tiny", outcome.stderr)
        self.assertFalse(os.path.exists(self.store))

    def test_a_port_or_a_store_in_use_is_an_error(self):
        self.serve()
        self.assertTrue(self.server.url.startswith("http://127.0.0.1:"))
        self.assertIn("already in use", self.command("serve", "--port", str(self.server.port)).stderr)
        self.assertEqual(self.command("serve", "--port", "0").returncode, 1)

    def test_a_token_is_needed_for_everything_and_never_shown(self):
        self.serve(token=TOKEN)
        for guess in "", "Bearer ", TOKEN, "Bearer " + TOKEN[:-1], "Bearer " + TOKEN * 2:
            self.refused(401, "unauthorized", "GET", "/status", None, {"Authorization": guess})
        self.refused(401, "unauthorized", "DELETE", "/entities", graph="g", id="a")
        self.ok("POST", "/facts", FACT, {"Authorization": "Bearer " + TOKEN, "Host": "kb.example"}, graph="g")
        self.assertEqual(self.server.stop(), (0, ""))

    def test_a_page_never_writes_and_reads_only_if_allowed(self):
        allowed = {"Origin": "https://kb.example"}
        self.serve_example("--allow-origin", allowed["Origin"])
        for headers in ({"Origin": "https://kb.example.evil.example"}, {"Origin": "null"},
                        {"Sec-Fetch-Site": "cross-site"}, {"Host": "rebound.example"},
                        {"Host": "127.0.0.1.rebound.example"}):
            for method in "GET", "OPTIONS":
                self.refused(403, "forbidden", method, "/status", None, headers)
                self.assertIsNone(self.client.headers["Access-Control-Allow-Origin"])
        for headers in allowed, {"Origin": self.server.url}:
            self.refused(403, "may not write", "DELETE", "/entities", None, headers, graph="ledger", id="L33")
            self.refused(403, "may not write", "POST", "/facts", None, headers, graph="ledger")
        for form in "text/plain", "application/x-www-form-urlencoded", "multipart/form-data":
            self.refused(415, "Content-Type", "POST", "/facts", FACT, {"Content-Type": form}, graph="g")
        self.assertEqual(self.client.ask("OPTIONS", "/status", None, allowed)[0], 204)
        self.assertEqual(self.client.headers["Access-Control-Allow-Methods"], "GET")
        self.assertEqual(len(self.ok("GET", "/status", None, allowed)["graphs"]), 2)
        self.assertEqual(self.client.headers["Access-Control-Allow-Origin"], allowed["Origin"])
        self.ok("GET", "/status", None, {"Sec-Fetch-Site": "none", "Host": "localhost:1"})
        self.assertEqual(self.matches("L33"), ["E3"])


class Limits(ServerTest):
    def test_too_large_a_body_is_refused(self):
        self.serve("--max-body", "1")
        self.refused(413, "too_large", "POST", "/facts", None, {"Content-Length": str(2**20 + 1)}, graph="g")
        line = (json.dumps(FACT).ljust(1023) + "\n").encode()
        self.refused(413, "too_large", "POST", "/facts", iter([line] * 1025), graph="g")
        self.assertEqual(self.ok("POST", "/facts", iter([line] * 1024), graph="g")["facts_added"], 1)

    def test_too_long_a_url_is_refused(self):
        self.serve()
        self.client.request("GET", "/alignment?graph=g&id=" + "x" * 33_000)
        self.assertEqual(self.client.getresponse().status, 414)

    def test_a_client_that_dawdles_is_cut_off(self):
        self.serve("--timeout", "1")
        slow = []
        for start in (b"GET /status HTTP/1.1\r\nX: ",
                      b"POST /facts HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\n"):
            slow.append(self.enterContext(socket.create_connection(("127.0.0.1", self.server.port))))
            slow[-1].sendall(start)
        for _ in range(100):
            self.ok("GET", "/status")
            cut = select.select(slow, [], [], 0.1)[0]
            slow = [each for each in slow if each not in cut]
            try:
                for each in slow:
                    each.sendall(b"x")
            except ConnectionError:  # It was cut just now.
                pass
            if not slow:
                return
        self.fail("they are still connected")

    def test_sigterm_answers_those_who_wait_and_keeps_their_writes(self):
        self.serve_example("--timeout", "600")
        follower, idler = self.connect(), self.connect()
        idler.connect()
        follower.request("GET", f"/changes?since={self.ok('GET', '/changes')['next']}&wait=600")
        self.assertEqual(select.select([follower.sock], [], [], 0.5)[0], [])
        self.ok("POST", "/facts", FACT, graph="other", wait=0, durable="false")
        self.assertEqual(self.server.stop(), (0, ""))
        self.assertEqual(follower.answer()[1]["changes"], [])
        self.assertEqual(json.loads(self.command("facts", "other", "--json").stdout)["tail"], "b")
        self.assertEqual(self.command("verify").returncode, 0)

    def test_sigterm_takes_no_more_requests_on_a_busy_connection(self):
        self.serve()
        self.ok("POST", "/facts", [FACT | {"tail": f"{n}" * 20_000, "kind": "literal"} for n in range(10)], graph="g")
        busy = self.enterContext(socket.create_connection(("127.0.0.1", self.server.port)))
        busy.sendall(b"GET /facts?graph=g HTTP/1.1\r\nHost: localhost\r\n\r\n" * 200)
        received = busy.recv(100)  # The rest is more than the sockets hold, so the server waits.
        self.server.process.terminate()
        time.sleep(0.5)
        with contextlib.suppress(ConnectionResetError):
            received += busy.makefile("rb").read()
        self.assertLess(received.count(b"HTTP/1.1 200"), 200)
        self.server.process.communicate(timeout=30)
        self.assertEqual(self.server.process.returncode, 0)


unittest.main()
