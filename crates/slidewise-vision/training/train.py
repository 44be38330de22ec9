"""Trains the two networks of slidewise-vision on boards that it draws. See docs/images.md."""

import argparse
import random
import string
import struct
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR

from fonts import Fonts
from paint import Array
from samples import CLUTTER, draw_samples
from scenes import LETTER_A

FORMAT = b"slidewise network 1\n"
# These must agree with `src/numbers/labels.rs` and `src/numbers/marks.rs`.
CONTRAST_WINDOW, LEAST_CONTRAST = 17, 4.0
# The norm at which filters are kept. Under batch normalisation, it only sets how fast they learn.
FILTER_NORM = 1.5
# These letters and numbers may look the same, so only the rest of a board tells which they are.
LIKE_NUMBERS = [LETTER_A + string.ascii_uppercase.index(letter) for letter in "BDGIJOQSZ"]
LIKE_LETTERS = [0, 1, 2, 5, 6, 8]

Samples = dict[str, Array]
Loss = Callable[[nn.Module, Samples], Tensor]


def layer(
    inputs: int, outputs: int, kernel: int | tuple[int, int] = 3, stride: int = 1, padding: int = 1
) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def finder() -> nn.Sequential:
    """For every fourth pixel: whether a number is centred there, its offset and its height."""
    body = [part for _ in range(4) for part in layer(24, 24)]
    last = nn.Conv2d(24, 4, 1)
    last.bias = nn.Parameter(torch.tensor([-3.0, 0, 0, 0]))
    return nn.Sequential(*layer(3, 16, 4, 2), *layer(16, 24, 4, 2), *body, last)


def reader() -> nn.Sequential:
    """For a crop: whether it shows a number, its tens and its units, whether it shows a letter,
    and which."""
    return nn.Sequential(
        *layer(3, 24, 4, 2), *layer(24, 24), *layer(24, 48, 3, 2), *layer(48, 48),
        *layer(48, 64, 3, 2), *layer(64, 64), *layer(64, 128, (4, 6), padding=0),
        nn.Conv2d(128, 48, 1),
    )  # fmt: skip


def recoloured(images: Array) -> Tensor:
    """Normalised images with their channels shuffled, and half of them as negatives."""
    signs = np.random.choice([-1, 1], (len(images), 1, 1, 1)).astype(np.float32)
    mixed = np.ascontiguousarray(images[..., np.random.permutation(3)] * signs)
    return torch.from_numpy(mixed).permute(0, 3, 1, 2)


def local_contrast(image: Array) -> Array:
    window = CONTRAST_WINDOW, CONTRAST_WINDOW
    detail = image - cv2.boxFilter(image, cv2.CV_32F, window, borderType=cv2.BORDER_REPLICATE)
    energy = cv2.transform(detail * detail, np.full((1, 3), 1 / 3))
    energy = cv2.blur(energy, window, borderType=cv2.BORDER_REPLICATE)
    return np.asarray(detail / cv2.merge([np.sqrt(energy + LEAST_CONTRAST**2)] * 3))


def finder_loss(network: nn.Module, samples: Samples) -> Tensor:
    batch = np.random.randint(len(samples["patches"]), size=12)
    said = network(recoloured(np.array([local_contrast(p) for p in samples["patches"][batch]])))
    target = torch.from_numpy(samples["targets"][batch]).float()
    is_near, has_box, counts = target[:, 0], target[:, 3] != 0, target[:, 4]
    # Numbers are rare among places, and to miss one costs more than to propose a false one.
    weights = counts * (1 + 2 * is_near)
    found = functional.binary_cross_entropy_with_logits(
        said[:, 0], is_near, weights, reduction="sum"
    )
    errors = (said[:, 1:] - target[:, 1:4]).abs() * torch.tensor([1, 1, 4]).view(3, 1, 1)
    return torch.div(found + (errors.sum(1) * has_box).sum(), has_box.sum() + 1)


def reader_loss(network: nn.Module, samples: Samples) -> Tensor:
    """The mean loss of all crops, estimated from a batch that is drawn by their `priorities`."""
    priorities = samples["priorities"]
    totals = priorities.cumsum()
    batch = totals.searchsorted(np.random.uniform(0, totals[-1], 96))
    weights = torch.from_numpy(priorities.mean() / priorities[batch]).float()
    return (crop_losses(network, samples, batch) * weights).mean()


def priorities(network: nn.Module, samples: Samples) -> Array:
    """How often to draw each crop. Most are read well already, and teach little."""
    batches = np.array_split(np.arange(len(samples["crops"])), len(samples["crops"]) // 64)
    with torch.no_grad():
        losses = torch.cat([crop_losses(network.eval(), samples, batch) for batch in batches])
    return np.asarray(losses.double().clamp(max=2).sqrt() + 0.1)


def crop_losses(network: nn.Module, samples: Samples, batch: Array) -> Tensor:
    crops = torch.from_numpy(samples["crops"][batch]).permute(0, 3, 1, 2).float().contiguous()
    # A shift by a pixel keeps the network from learning hard crops by heart.
    x, y = random.randint(-1, 1), random.randint(-1, 1)
    crops = functional.pad(crops, (x, -x, y, -y), "replicate")
    crops -= crops.mean((2, 3), keepdim=True)
    crops /= (crops.square().mean((1, 2, 3), keepdim=True) + LEAST_CONTRAST**2).sqrt()
    said = network(recoloured(crops.permute(0, 2, 3, 1).numpy())).flatten(1)
    labels = torch.from_numpy(samples["labels"][batch])
    is_letter = labels >= LETTER_A
    is_number = (labels >= 0) & ~is_letter

    def whether(output: int, truth: Tensor, unknown: list[int]) -> Tensor:
        counts = ~torch.isin(labels, torch.tensor(unknown))
        return functional.binary_cross_entropy_with_logits(
            said[:, output], truth.float(), counts.float(), reduction="none"
        )

    def which(outputs: slice, among: Tensor, truth: Tensor) -> Tensor:
        return functional.cross_entropy(said[:, outputs], truth * among, reduction="none") * among

    return (
        whether(0, is_number, LIKE_NUMBERS)
        + which(slice(1, 11), is_number, labels // 10)
        + which(slice(11, 21), is_number, labels % 10)
        + whether(21, is_letter, [*LIKE_LETTERS, CLUTTER]) / 2
        + which(slice(22, 48), is_letter, labels - LETTER_A)
    )


def orthogonalise(filters: Tensor, momentum: Tensor) -> None:
    """Replaces the gradient of a layer's filters by its momentum, made orthogonal. That is the
    optimiser Muon (Jordan 2024), of which Torch's own takes no convolutions."""
    assert filters.grad is not None
    step = filters.grad.lerp(momentum.lerp_(filters.grad, 0.1), 0.9).flatten(1)
    step /= step.norm() + 1e-12
    # Each round of Newton and Schulz's iteration brings the singular values nearer to 1.
    for _ in range(5):
        square = step @ step.T
        step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
    filters.grad.copy_(step.view(filters.shape))


def train(network: nn.Sequential, loss: Loss, samples: Samples, steps: int, rate: float) -> None:
    network.to(memory_format=torch.channels_last).train()
    filters = [weights for weights in network[:-1].parameters() if weights.dim() > 1]
    others = [weights for weights in network[:-1].parameters() if weights.dim() == 1]
    momenta = [torch.zeros_like(weights) for weights in filters]
    optimisers = [
        torch.optim.SGD(filters, 10 * rate),
        torch.optim.AdamW([*others, *network[-1].parameters()], rate, fused=True),
    ]
    schedules = [
        LambdaLR(optimiser, lambda step: min(20 * (step + 1) / steps, 1 - step / steps))
        for optimiser in optimisers
    ]
    losses = []
    for step in range(1, steps + 1):
        network.zero_grad()
        error = loss(network, samples)
        error.backward()
        for weights, momentum in zip(filters, momenta, strict=True):
            orthogonalise(weights, momentum)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        for weights in filters:
            weights.data *= FILTER_NORM * len(weights) ** 0.5 / weights.data.norm()
        losses.append(error.item())
        if step % 500 == 0:
            print(
                f"step {step}: loss {np.mean(losses[-500:]):.3f}, {time.process_time():.0f} s",
                flush=True,
            )


def export(network: nn.Sequential) -> bytes:
    """The network in the format that `src/numbers/network.rs` describes."""
    parts, modules = [FORMAT], list(network.eval())
    for module, after in zip(modules, [*modules[1:], None], strict=True):
        if not isinstance(module, nn.Conv2d):
            continue
        fused = (
            nn.utils.fuse_conv_bn_eval(module, after)
            if isinstance(after, nn.BatchNorm2d)
            else module
        )
        assert fused.bias is not None
        weights = fused.weight.detach().permute(2, 3, 1, 0).numpy()
        scales = np.abs(weights).max((0, 1, 2)) / 127
        parts += [
            struct.pack("6B", *weights.shape, module.stride[0], module.padding[0]),
            scales.astype("<f4").tobytes(),
            fused.bias.detach().numpy().astype("<f4").tobytes(),
            np.round(weights / scales).astype(np.int8).tobytes(),
        ]
    return b"".join(parts)


def restore(network: nn.Sequential, file: bytes, loss: Loss, samples: Samples) -> None:
    """Undoes `export`. Outputs that the file lacks keep their random weights."""
    modules, rest = list(network.train()), file.removeprefix(FORMAT)
    for module, after in zip(modules, [*modules[1:], None], strict=True):
        if not isinstance(module, nn.Conv2d):
            continue
        shape, outputs = tuple(rest[:4]), rest[3]
        scales, biases = torch.tensor(np.frombuffer(rest, "<f4", 2 * outputs, 6)).view(2, -1)
        whole = np.frombuffer(rest, np.int8, int(np.prod(shape)), 6 + 8 * outputs)
        rest = rest[6 + 8 * outputs + whole.size :]
        weights = (torch.tensor(whole).view(shape) * scales).permute(3, 2, 0, 1)
        with torch.no_grad():
            if not isinstance(after, nn.BatchNorm2d):
                assert module.bias is not None
                module.weight[:outputs], module.bias[:outputs] = weights, biases
                continue
            norms = weights.flatten(1).norm(dim=1) / FILTER_NORM + 1e-9
            module.weight[:] = weights / norms.view(-1, 1, 1, 1)
            # The normalisation is set to undo itself, on the statistics of a few batches.
            after.momentum = None
            after.reset_running_stats()
            for _ in range(8):
                loss(network, samples)
            after.momentum = 0.1
            after.weight[:] = norms * (after.running_var + after.eps).sqrt()
            after.bias[:] = norms * after.running_mean + biases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write finder.bin and reader.bin")
    parser.add_argument("--scenes", type=int, default=22_000, help="how many boards to draw")
    parser.add_argument("--effort", type=float, default=1, help="scales the steps")
    parser.add_argument("--resume", action="store_true", help="start from the folder's weights")
    parser.add_argument("--only", choices=["reader", "finder"], help="train just this network")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for seed in random.seed, np.random.seed, cv2.setRNGSeed, torch.manual_seed:
        seed(arguments.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    samples = draw_samples(arguments.scenes, Fonts(held_out=False))
    samples["priorities"] = np.ones(len(samples["crops"]))
    for build, loss, steps in (reader, reader_loss, 11_000), (finder, finder_loss, 7_500):
        if arguments.only not in (None, build.__name__):
            continue
        network, file = build(), arguments.folder / f"{build.__name__}.bin"
        if arguments.resume and build is reader:
            restore(network, file.read_bytes(), loss, samples)
            samples["priorities"] = priorities(network, samples)
        if arguments.resume:
            restore(network, file.read_bytes(), loss, samples)
        rate = 1.5e-3 if arguments.resume else 4e-3
        train(network, loss, samples, round(steps * arguments.effort), rate)
        file.write_bytes(export(network))


if __name__ == "__main__":
    main()
