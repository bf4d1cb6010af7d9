#!/usr/bin/env python3
"""Writes courier.gltf beside this file: three hulls and six joints, named as a body file expects."""

import base64
import itertools
import json
import pathlib
import struct

# Rings of (height, width, depth) in metres, from the bottom up. Every hull is modelled upright.
HULLS = {
    "hull_stand": [(0.42, 0.48, 0.42), (1.40, 0.56, 0.44), (1.70, 0.40, 0.36)],
    "hull_crouch": [(0.30, 0.56, 0.56), (0.95, 0.52, 0.48)],
    "hull_prone": [(0.12, 0.44, 0.30), (1.30, 0.56, 0.34), (1.62, 0.40, 0.30)],
}

# glTF models face +Z, which puts their left at +X.
JOINTS = {"hip": (0.11, 0.85, 0), "shoulder": (0.19, 1.38, 0), "hand": (0.85, 1.38, 0)}

OCTAGON = [(1, 0.5), (0.5, 1), (-0.5, 1), (-1, 0.5), (-1, -0.5), (-0.5, -1), (0.5, -1), (1, -0.5)]


def triangles(rings):
    """The closed surface through the rings, as three corners for each triangle."""
    loops = [[(x * width / 2, y, z * depth / 2) for x, z in OCTAGON] for y, width, depth in rings]
    for low, high in itertools.pairwise(loops):
        for i in range(len(OCTAGON)):
            yield from (low[i], low[i - 1], high[i], low[i - 1], high[i - 1], high[i])
    for cap in (loops[0], loops[-1][::-1]):
        for i in range(2, len(cap)):
            yield from (cap[0], cap[i - 1], cap[i])


def main():
    nodes, meshes, accessors, data = [], [], [], b""
    for name, rings in HULLS.items():
        corners = list(triangles(rings))
        nodes.append({"name": name, "mesh": len(meshes)})
        meshes.append({"primitives": [{"attributes": {"POSITION": len(accessors)}}]})
        accessors.append({
            "bufferView": 0, "byteOffset": len(data), "componentType": 5126, "type": "VEC3", "count": len(corners),
            "min": [min(axis) for axis in zip(*corners)], "max": [max(axis) for axis in zip(*corners)],
        })
        data += b"".join(struct.pack("<3f", *corner) for corner in corners)
    for name, (x, y, z) in JOINTS.items():
        nodes.append({"name": f"{name}_left", "translation": [x, y, z]})
        nodes.append({"name": f"{name}_right", "translation": [-x, y, z]})
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    model = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": meshes,
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": len(data), "byteStride": 12}],
        "buffers": [{"byteLength": len(data), "uri": uri}],
    }
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in model.items())
    pathlib.Path(__file__).with_name("courier.gltf").write_text("{\n" + lines + "\n}\n")


if __name__ == "__main__":
    main()
