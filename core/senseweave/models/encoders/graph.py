"""Writing a computation for ONNX Runtime, with matrix products in int8 or float32."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from senseweave.base.arrays import Floats

ACTIVATION_STEPS, ACTIVATION_ZERO = 127, 128
# Without VNNI, x86 adds two products in 16 bits, which larger weights would overflow.
WEIGHT_STEPS = 64
RUNTIME_OPERATORS = ("MatMulIntegerToFloat", "BiasGelu", "FusedMatMul")


class Linear(NamedTuple):
    matrix: Floats
    """A row for each output."""
    bias: Floats


class Graph:
    """Values are known by name. An array in a value's place becomes a constant."""

    def __init__(self, in_int8: bool) -> None:
        self.in_int8 = in_int8
        self._nodes: list[Any] = []
        self._constants: dict[str, NDArray[Any]] = {}

    def apply(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        return self.apply_many(operator, 1, *inputs, **attributes)[0]

    def apply_many(self, operator: str, results: int, *inputs: Any, **attributes: Any) -> list[str]:
        from onnx.helper import make_node

        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        outputs = [f"{operator} {len(self._nodes)}.{number}" for number in range(results)]
        domain = "com.microsoft" if operator in RUNTIME_OPERATORS else None
        self._nodes.append(make_node(operator, names, outputs, domain=domain, **attributes))
        return outputs

    def product(self, rows: str, matrix: Floats) -> str:
        """In int8 each row has its own scale, so its result does not depend on the other rows."""
        if not self.in_int8:
            return self.apply("MatMul", rows, matrix.T)
        largest = self.apply("ReduceMax", self.apply("Abs", rows), axes=[1])
        largest = self.apply("Max", largest, np.float32(1e-20))
        step, zero = np.float32(1 / ACTIVATION_STEPS), np.uint8(ACTIVATION_ZERO)
        rounded = self.apply("QuantizeLinear", self.apply("Div", rows, largest), step, zero)
        weights, weight_steps = _rounded(matrix)
        return self.apply(
            "Mul", self.apply("MatMulIntegerToFloat", rounded, weights.T, step, weight_steps, zero), largest
        )

    def linear(self, rows: str, linear: Linear) -> str:
        return self.apply("Add", self.product(rows, linear.matrix), linear.bias)

    def gelu_of_linear(self, rows: str, linear: Linear) -> str:
        return self.apply("BiasGelu", self.product(rows, linear.matrix), linear.bias)

    def session(self, inputs: Mapping[str, type], outputs: Sequence[str]) -> Any:
        """Each run takes one thread, so the number of cores cannot change a result. Runs may overlap."""
        import onnxruntime
        from onnx import helper

        def declared(name: str, dtype: Any, shape: Sequence[int] | None = None) -> Any:
            return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)

        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [declared(name, dtype) for name, dtype in inputs.items()],
            [helper.make_empty_tensor_value_info(name) for name in outputs],
            [_tensor(name, array) for name, array in self._constants.items()],
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        options.enable_mem_pattern = False
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        large = {name: array for name, array in self._constants.items() if array.ndim > 1}
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in large.values()]
        options.add_external_initializers(list(large), values)
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def _constant(self, value: Any) -> str:
        name = f"constant {len(self._constants)}"
        self._constants[name] = np.asarray(value, order="C")
        return name


def _tensor(name: str, array: NDArray[Any]) -> Any:
    """Matrices are handed over apart from the graph, which may not exceed 2 GB."""
    from onnx import TensorProto, helper, numpy_helper

    if array.ndim < 2:
        return numpy_helper.from_array(array, name)
    dtype = helper.np_dtype_to_tensor_dtype(array.dtype)
    tensor = TensorProto(name=name, dims=array.shape, data_type=dtype, data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value="memory")
    return tensor


def _rounded(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Each row in whole steps, and the size of its step."""
    steps = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), 1e-20) / WEIGHT_STEPS
    scaled = matrix / steps[:, None]
    return np.rint(scaled, out=scaled).astype(np.int8), steps
