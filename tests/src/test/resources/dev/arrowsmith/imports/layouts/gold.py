"""Reads Apache Arrow's integration files. The JSON is read without pyarrow, as text in the form of logical.py."""

import gzip
import json

UNIT_NANOS = {"SECOND": 10**9, "MILLISECOND": 10**6, "MICROSECOND": 10**3, "NANOSECOND": 1}


def read_stream(path):
    with pa.ipc.open_stream(path) as reader:
        return reader.schema, list(reader)


def json_rows(path):
    with gzip.open(path) as file:
        document = json.load(file)
    fields = document["schema"]["fields"]
    dictionaries = {each["id"]: each["data"]["columns"][0] for each in document.get("dictionaries", [])}
    root = {"type": {"name": "struct"}, "children": fields}
    return [
        row
        for batch in document["batches"]
        for row in json_values(root, {"count": batch["count"], "children": batch["columns"]}, dictionaries)
    ]


def json_values(field, column, dictionaries):
    if "dictionary" in field:
        plain = {key: value for key, value in field.items() if key != "dictionary"}
        known = json_values(plain, dictionaries[field["dictionary"]["id"]], dictionaries)
        return [known[int(i)] if valid else "null" for i, valid in zip(column["DATA"], column["VALIDITY"])]
    pairs = zip(field.get("children", []), column.get("children", []))
    children = [json_values(child, data, dictionaries) for child, data in pairs]
    validity = column.get("VALIDITY", [1] * column["count"])
    return [json_value(field["type"], column, children, i) if valid else "null" for i, valid in enumerate(validity)]


def json_value(t, column, children, i):
    match t["name"]:
        case "null":
            return "null"
        case "struct":
            return record(child[i] for child in children)
        case "list" | "largelist" | "map":
            return sequence(children[0][int(column["OFFSET"][i]) : int(column["OFFSET"][i + 1])])
        case "listview" | "largelistview":
            return sequence(children[0][int(column["OFFSET"][i]) :][: int(column["SIZE"][i])])
        case "fixedsizelist":
            return sequence(children[0][i * t["listSize"] : (i + 1) * t["listSize"]])
        case "union":
            child = t["typeIds"].index(column["TYPE_ID"][i])
            return case(child, children[child][column["OFFSET"][i] if t["mode"] == "DENSE" else i])
        case "runendencoded":
            return next(value for end, value in zip(*children) if int(end) > i)
        case "binaryview" | "utf8view":
            return json_view(t["name"] == "utf8view", column["VIEWS"][i], column["VARIADIC_DATA_BUFFERS"])
    return json_leaf(t, column["DATA"][i])


def json_view(text, view, buffers):
    if "INLINED" in view:
        return "s" + view["INLINED"].encode().hex() if text else "x" + view["INLINED"].lower()
    digits = buffers[view["BUFFER_INDEX"]][2 * view["OFFSET"] :][: 2 * view["SIZE"]]
    return ("s" if text else "x") + digits.lower()


def json_leaf(t, value):
    match t["name"], t.get("unit"):
        case "bool", _:
            return "true" if value else "false"
        case "int", _:
            return str(value)
        case "floatingpoint", _:
            return float_text(float(np.float32(value)) if t["precision"] == "SINGLE" else value)
        case "decimal", _:
            return f"{value}e{-t['scale']}"
        case "utf8" | "largeutf8", _:
            return "s" + value.encode().hex()
        case "binary" | "largebinary" | "fixedsizebinary", _:
            return "x" + value.lower()
        case "date", unit:
            return f"date{int(value) // (1 if unit == 'DAY' else MILLIS_PER_DAY)}"
        case "time" | "duration", unit:
            return f"{t['name']}{int(value) * UNIT_NANOS[unit]}"
        case "timestamp", unit:
            return f"{'instant' if t.get('timezone') else 'local'}{int(value) * UNIT_NANOS[unit]}"
        case "interval", "YEAR_MONTH":
            return f"i{value}/0/0"
        case "interval", "DAY_TIME":
            return f"i0/{value['days']}/{value['milliseconds'] * 10**6}"
        case "interval", _:
            return f"i{value['months']}/{value['days']}/{value['nanoseconds']}"
    raise ValueError(t)
