"""The training loop that the networks share."""

import argparse
import copy
import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import onnx
import torch
from torch import Tensor, nn

WEIGHTS = Path(__file__).parents[1] / "weights"
Batches = Callable[[int], Iterator[tuple[Any, Any]]]  # from a seed, endless pictures with their truth
Losses = Callable[[Tensor, Tensor], dict[str, Tensor]]
_RATE = 3e-3
_GENTLE_RATE = 1.2e-3  # for weights that have learnt something already
_FILTER_SIZE = 0.09  # the root mean square at which a filter's weights settle in training
_DECAY = 0.05
_WARM_UP = 60  # steps
_COOLING = 0.7  # the last share of the steps, over which the rate falls to nothing
_SAVE_EVERY = 500  # steps


def layer(before: int, after: int, stride: int = 1, size: int = 3) -> nn.Module:
    convolution = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.change = nn.Sequential(layer(width, width), layer(width, width))

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


class _Stream(torch.utils.data.IterableDataset):
    def __init__(self, batches: Batches, seed: int) -> None:
        self.batches, self.seed = batches, seed

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        cv2.setNumThreads(1)
        return self.batches(self.seed)


def _orthogonal(update: Tensor) -> Tensor:
    """Evens out an update's singular values (the Muon method), which needs far fewer steps than Adam alone."""
    flat = update.reshape(len(update), -1)
    flat = flat / (flat.norm() + 1e-7)
    for _ in range(5):
        gram = flat @ flat.T
        flat = 3.4445 * flat + (2.0315 * gram @ gram - 4.775 * gram) @ flat
    return flat.reshape(update.shape) * 0.2 * max(flat.shape) ** 0.5


@torch.no_grad()
def _revive(net: nn.Module, weights: Path, pictures: Tensor) -> None:
    """Exporting folds each batch norm into its convolution. This parts them again, by the statistics of `pictures`."""
    graph = onnx.load(weights).graph
    stored = {part.name: torch.tensor(onnx.numpy_helper.to_array(part)) for part in graph.initializer}
    folded = [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]
    *convolutions, last = (part for part in net.modules() if isinstance(part, nn.Conv2d))
    norms = [part for part in net.modules() if isinstance(part, nn.BatchNorm2d)]
    last.weight[: len(folded[-1][0])] = folded[-1][0]  # it may have gained outputs since
    last.bias[: len(folded[-1][1])] = folded[-1][1]

    def part(scale: Tensor, bias: Tensor, norm: nn.Module, seen: tuple[Tensor]) -> None:
        norm.running_mean.copy_(seen[0].mean((0, 2, 3)))
        norm.running_var.copy_(seen[0].var((0, 2, 3)))
        norm.weight.copy_(scale * (norm.running_var + norm.eps).sqrt())
        norm.bias.copy_(scale * norm.running_mean + bias)

    hooks = []
    for convolution, norm, (filters, bias) in zip(convolutions, norms, folded[:-1], strict=True):
        scale = filters.square().mean((1, 2, 3)).sqrt() / _FILTER_SIZE + 1e-12
        convolution.weight.copy_(filters / scale[:, None, None, None])
        hooks.append(norm.register_forward_pre_hook(partial(part, scale, bias)))
    net.eval()(pictures)
    net.train()
    for hook in hooks:
        hook.remove()


def train(name: str, build: Callable[[], nn.Module], batches: Batches, losses: Losses, steps: int) -> None:
    """Reads the command line, trains, and writes `weights/NAME.onnx` as it goes."""
    parser = argparse.ArgumentParser(description=f"Trains the {name} network on generated pictures.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--minutes", type=float, default=math.inf, help="end this soon, with fewer steps if need be")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--half", action="store_true", help="bfloat16: twice as fast on a processor that has it")
    parser.add_argument("--checkpoint", type=Path, help="a file in which progress is kept, and resumed from")
    parser.add_argument("--start", type=Path, help="shipped weights to go on from, at a gentler rate")
    parser.add_argument("--out", type=Path, default=WEIGHTS / f"{name}.onnx")
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)  # a worker that is forked from a process with OpenCV's threads in it may hang
    net = build().to(memory_format=torch.channels_last)
    if args.start:
        _revive(net, args.start, torch.cat([torch.tensor(batch[0]) for batch in islice(batches(0), 6)]))
    average, done = copy.deepcopy(net).eval(), 0
    if args.checkpoint and args.checkpoint.exists():
        saved = torch.load(args.checkpoint)
        net.load_state_dict(saved["net"])
        average.load_state_dict(saved["average"])
        done = saved["step"]
    filters = {part: torch.zeros_like(part) for part in list(net.parameters())[1:-2] if part.ndim == 4}
    adam = torch.optim.Adam([part for part in net.parameters() if part not in filters], betas=(0.9, 0.99))
    stream = torch.utils.data.DataLoader(_Stream(batches, args.seed + done), None, num_workers=1, prefetch_factor=6)
    totals: dict[str, float] = {}
    started = time.monotonic()
    for step, (pictures, truth) in zip(range(done + 1, args.steps + 1), stream, strict=False):
        left = max(0, min(1 - step / args.steps, 1 - (time.monotonic() - started) / 60 / args.minutes))
        rate = (_GENTLE_RATE if args.start else _RATE) * min((step - done) / _WARM_UP, 1, left / _COOLING)
        with torch.autocast("cpu", torch.bfloat16, enabled=args.half):
            drawn = net(pictures.contiguous(memory_format=torch.channels_last))
        parts = losses(drawn.float(), truth)
        net.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        adam.param_groups[0]["lr"] = rate
        adam.step()
        with torch.no_grad():
            for part, momentum in filters.items():
                momentum.lerp_(part.grad, 0.08)
                update = part.grad.lerp(momentum, 0.92).to(torch.bfloat16 if args.half else torch.float32)
                part.mul_(1 - rate * _DECAY).sub_(_orthogonal(update), alpha=rate)
            for kept, now in zip(average.state_dict().values(), net.state_dict().values(), strict=True):
                if kept.is_floating_point():
                    kept.lerp_(now, max(0.004, 10 / (step + 10)))
        totals = {key: totals.get(key, 0) + value.item() / _SAVE_EVERY for key, value in parts.items()}
        if step % _SAVE_EVERY == 0 or not left:
            print(time.strftime("%X"), step, *(f"{key} {value:.3f}" for key, value in totals.items()), flush=True)
            totals = {}
            export(average, pictures[:1], args.out)
            if args.checkpoint:
                torch.save({"net": net.state_dict(), "average": average.state_dict(), "step": step}, args.checkpoint)
        if not left:
            break


def export(net: nn.Module, example: Tensor, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    draft, free = path.with_suffix(".part"), {"pictures": {0: "count", 2: "height", 3: "width"}}
    torch.onnx.export(net, (example,), str(draft), input_names=["pictures"], dynamic_axes=free, dynamo=False)
    draft.replace(path)
