"""A pack's ONNX networks."""

from pathlib import Path

from numpy.typing import NDArray


class Network:
    """Runs on the caller's thread alone, and threads may share it."""

    def __init__(self, path: Path) -> None:
        import onnxruntime  # here, so that a system with no network starts without it

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would plan, and keep a plan, for every shape of input
        options.log_severity_level = 4  # it raises its errors, and need not print them too
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no other base
            raise ValueError(f"{path.name} is not a network that this onnxruntime can run") from error

    def run(self, **inputs: NDArray) -> list[NDArray]:
        outputs: list[NDArray] = self._session.run(None, inputs)
        return outputs
