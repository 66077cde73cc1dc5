project = "Tutorial"
html_static_path = ["_static"]
html_js_files = [("passlab.js", {"type": "module"})]
suppress_warnings = ["misc.highlighting_failure"]
