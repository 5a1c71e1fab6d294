"""A `hydrastore serve` of a test's own, and clients of it."""

import http.client
import json
import os
import subprocess
import urllib.parse


def environment(token=None):
    others = {name: value for name, value in os.environ.items() if name != "HYDRASTORE_TOKEN"}
    return others if token is None else {**others, "HYDRASTORE_TOKEN": token}


class Server:
    def __init__(self, program, store, *options, token=None):
        self.process = subprocess.Popen(
            [program, "serve", store, "--port", "0", "--json", *options], env=environment(token),
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.url = json.loads(self.process.stdout.readline())["url"]
        self.port = urllib.parse.urlsplit(self.url).port

    def stop(self):
        """Sends SIGTERM. Returns the exit status, and all else that it printed."""
        self.process.terminate()
        output = "".join(self.process.communicate(timeout=30))
        return self.process.returncode, output

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()


class Client(http.client.HTTPConnection):
    def __init__(self, port):
        super().__init__("127.0.0.1", port, timeout=60)
        self.headers = None  # Of the last response.

    def ask(self, method, path, body=None, headers=None, **query):
        """Returns the status and the JSON. A list or a dict is sent as JSON."""
        if isinstance(body, (list, dict)):
            body = json.dumps(body, indent=1).encode()
        usual = {} if body is None else {"Content-Type": "application/json"}
        url = f"{path}?{urllib.parse.urlencode(query, doseq=True)}"
        self.request(method, url, body, usual | (headers or {}))
        return self.answer()

    def answer(self):
        response = self.getresponse()
        self.headers = response.headers
        return response.status, json.loads(response.read() or "null")

    def ok(self, *arguments, **query):
        status, answer = self.ask(*arguments, **query)
        if status != 200:
            raise AssertionError(f"{arguments[:2]} {query}: {status} {answer}")
        return answer
