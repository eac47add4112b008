"""What runs a network: ONNX Runtime, or else OpenCV, which is slower."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from companion.vision.arrays import Array

Network = Callable[[Array], Array]
_MOST_THREADS = 4  # these networks are too small to keep more busy
_ERRORS_ONLY = 3


def load(weights: Path) -> Network:
    # NumPy's threads spin between its small sums, and would take the cores that the network needs.
    threadpool_limits(1, "blas")
    try:
        return _on_onnx_runtime(weights)
    except ImportError:  # on Windows it needs a Visual C++ runtime that many laptops lack
        return _on_opencv(weights.read_bytes())


def _on_onnx_runtime(weights: Path) -> Network:
    # It reports usage to its makers unless this is set before it is imported: see Privacy.md in its package.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # older Windows builds know only this switch
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _ERRORS_ONLY
    options.intra_op_num_threads = min(cv2.getNumThreads(), _MOST_THREADS)
    options.enable_mem_pattern = False  # it would keep a plan for every size of view
    options.enable_cpu_mem_arena = False  # and each network would keep the most memory that it had ever needed
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or idle threads keep a laptop warm
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    return lambda batch: session.run(None, {"pictures": batch})[0]


def _on_opencv(weights: bytes) -> Network:
    net, lock = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8)), threading.Lock()

    def run(batch: Array) -> Array:
        with lock:  # the network holds its input
            net.setInput(batch)
            return np.array(net.forward())

    return run
