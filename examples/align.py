#!/usr/bin/env python3
"""Aligns the example through the C API, with nothing but ctypes.

usage: align.py STORE [LIBRARY]
"""

import csv
import json
import sys
from ctypes import (CDLL, CFUNCTYPE, POINTER, Structure, byref, c_bool, c_char, c_char_p, c_double,
                    c_int, c_size_t, c_void_p, cast, create_string_buffer)
from pathlib import Path

library = CDLL(sys.argv[2] if len(sys.argv) > 2 else "libhydrastore.so")
library.hydrastore_write_new.restype = c_void_p


class Text(Structure):
    _fields_ = [("data", POINTER(c_char)), ("size", c_size_t)]

    def __str__(self):
        return self.data[:self.size].decode()


class Fact(Structure):
    _fields_ = [(name, Text) for name in ("head", "relation", "tail", "start", "end")] + [
        ("tail_is_literal", c_bool)]


class Match(Structure):
    _fields_ = [(name, Text) for name in ("source", "graph", "id", "name")] + [
        ("confidence", c_double), ("accepted", c_bool), ("judged", c_bool)]


def text(string):
    data = string.encode()
    return Text(cast(create_string_buffer(data), POINTER(c_char)), len(data))


def call(name, *arguments):
    error = c_char_p()
    if getattr(library, "hydrastore_" + name)(*arguments, byref(error)) != 0:
        message = error.value.decode(errors="replace")
        library.hydrastore_free(error)
        raise RuntimeError(message)


def rows(name):
    with open(Path(__file__).parent / name, encoding="utf-8") as file:
        return [[text(cell) for cell in row] for row in csv.reader(file, delimiter="\t")][1:]


@CFUNCTYPE(c_int, c_void_p, POINTER(Match))
def print_match(_context, pointer):
    match = pointer.contents
    print(f"{match.source} is {match.id} ({match.name}), with confidence {match.confidence:.2f}")
    return 0


@CFUNCTYPE(c_int, c_void_p, Text)
def print_reason(_context, explanation):
    why = json.loads(str(explanation))
    strongest = max(why["terms"], key=lambda term: term["log_odds"])
    print(f"{why['source']['id']} is {why['outcome']}, above all for: {strongest['meaning']}")
    return 0


store = c_void_p()
call("open", text(sys.argv[1]), None, byref(store))
write = c_void_p(library.hydrastore_write_new())
try:
    for graph in "encyclopedia", "ledger":
        for row in rows(graph + ".tsv"):
            call("add_fact", write, byref(Fact(*row)))
        for entity, name in rows(graph + ".names.tsv"):
            call("add_name", write, entity, name)
        call("apply", store, text(graph), write, None, None)
    call("export", store, text("ledger"), text("encyclopedia"), c_size_t(0), print_match, None, None)
    call("explain", store, text("ledger"), text("L33"), text(""), print_reason, None)
finally:
    library.hydrastore_write_free(write)
    library.hydrastore_close(store)
