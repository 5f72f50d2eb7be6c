"""PyTorch, CuPy and JAX: their arrays, streams and graphs."""

from typing import Any

import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shaders import COUNTER, RAMP, SAMPLE, noise, ramp

from glsl2cuda import Shader, Texture, UsageError

on_gpu = pytest.mark.usefixtures("gpu")


@pytest.fixture
def torch() -> Any:
    return pytest.importorskip("torch")


def test_torch_on_the_host(torch: Any) -> None:
    shader, texels = Shader(source=SAMPLE, backend="cpu"), torch.rand(2, 3, 5, 7)
    got = shader.render(7, 5, channels={0: texels}, planar=True, components=3, dtype=torch.float32)
    assert torch.equal(got, texels)
    assert shader.render(1, 1, library="torch").device.type == "cpu"
    with pytest.raises(UsageError, match="detach"):
        shader.render(7, 5, torch.zeros(2, requires_grad=True))


class Ramps:
    shader = Shader(source=RAMP, backend="cpu")

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: int) -> Any:
        return self.shader.render(5, 3, index, library="torch")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_torch_data_loader(torch: Any) -> None:
    loader = torch.utils.data.DataLoader(Ramps(), batch_size=2, num_workers=2, timeout=60)
    assert_allclose(torch.cat(list(loader)), ramp(5, 3, range(4)), atol=1e-6)


@on_gpu
def test_torch_on_its_current_stream(torch: Any) -> None:
    shader, texels = Shader(source=SAMPLE), torch.zeros(64, 64, 4, device="cuda")
    shader.render(64, 64, channels={0: texels})
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(10**8)
        texels += 1
        got = shader.render(64, 64, channels={0: texels})
        assert got.is_cuda and got.sum().item() == 64 * 64 * 4
    assert_allclose(Shader(source=RAMP).render(5, 3, library="torch").cpu(), ramp(5, 3), atol=1e-6)


@on_gpu
def test_torch_on_a_stream_that_is_given(torch: Any) -> None:
    shader, stream = Shader(source=RAMP), torch.cuda.Stream()
    time, out = torch.tensor(3.0, device="cuda"), torch.empty(3, 5, 4, device="cuda")
    shader.render(5, 3, time, out=out, stream=stream.cuda_stream)
    stream.synchronize()
    assert_allclose(out.cpu(), ramp(5, 3, 3.0), atol=1e-6)


@on_gpu
def test_torch_on_a_wrong_device(torch: Any) -> None:
    with pytest.raises(UsageError, match="on a GPU, but the back end is cpu"):
        Shader(source=RAMP, backend="cpu").render(2, 2, torch.zeros(2, device="cuda"))


@on_gpu
@pytest.mark.parametrize("shape, filter", [((16, 32, 4), "linear"), ((3, 16, 32, 3), "mipmap")])
def test_torch_graph_follows_its_tensors(torch: Any, shape: tuple[int, ...], filter: Any) -> None:
    shader = Shader(source=[SAMPLE, SAMPLE.replace("c = ", "c = vec4(iTime); c += ")])
    texels, time = torch.rand(shape, device="cuda"), torch.zeros((), device="cuda")

    def render() -> Any:
        channels = {0: Texture(texels * 2, filter)}
        return shader.render(32, 16, time, channels=channels, components=shape[-1])

    render()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        got = render()
    shader.render(300, 200, [1, 2], channels={0: torch.rand(2, 90, 90, 3, device="cuda")})
    for step in (1, 2):
        texels.uniform_()
        time.fill_(step)
        graph.replay()
        assert torch.equal(got, texels * 2 + step)


@on_gpu
def test_torch_graph_keeps_host_values_and_clears_buffers(torch: Any) -> None:
    shader, out = Shader(source=COUNTER), torch.empty(2, 3, 3, 4, device="cuda")
    shader.render(3, 3, [0, 0], out=out)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        shader.render(3, 3, [1, 2], out=out)
        shader.render(3, 3, [10, 20], frame=1, out=out)
        with pytest.raises(UsageError, match="cannot be captured"):
            shader.render(90, 90, [0, 0], library="torch")
    for _ in range(20):
        shader.render(3, 3, [7, 7], out=out)
    graph.replay()
    assert out[:, 0, 0, 0].tolist() == [11, 22]


@on_gpu
def test_cupy_on_its_current_stream() -> None:
    cupy = pytest.importorskip("cupy")
    shader = Shader(source=SAMPLE)
    with cupy.cuda.Stream(non_blocking=True):
        texels = cupy.zeros((2048, 2048, 4), "float32")
        shader.render(8, 8, channels={0: texels})
        for _ in range(200):
            texels += 1
        got = shader.render(8, 8, channels={0: texels})
        assert isinstance(got, cupy.ndarray) and (got.get() == 200).all()
        assert (shader.render(8, 8, channels={0: texels}, library="numpy") == 200).all()
    assert_allclose(Shader(source=RAMP).render(5, 3, library="cupy").get(), ramp(5, 3), atol=1e-6)


def test_jax() -> None:
    jax = pytest.importorskip("jax")
    shader, texels = Shader(source=SAMPLE), noise(2, 16, 32, 4)
    given = jax.numpy.asarray(texels)
    first, second = (shader.render(32, 16, channels={0: given * gain}) for gain in (1, 2))
    assert isinstance(first, jax.Array) and first.devices() == given.devices()
    assert_array_equal(second - first, texels)
    assert_allclose(Shader(source=RAMP).render(5, 3, library="jax"), ramp(5, 3), atol=1e-6)
    with pytest.raises(UsageError, match="JAX"):
        shader.render(32, 16, out=first)
