"""The models that Kouyi can download, each pinned to the files that it was tested with."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    WHISPER = "whisper"
    VOSK = "vosk"
    PIPER = "piper"


RECOGNISERS = (Kind.WHISPER, Kind.VOSK)


@dataclass(frozen=True)
class File:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    name: str
    kind: Kind
    summary: str
    licence: str
    address: str  # of the folder that holds the files
    files: tuple[File, ...]

    @property
    def download_size(self) -> int:
        return sum(file.size for file in self.files)


_MODELS = (
    Model(
        "whisper-small",
        Kind.WHISPER,
        "The most accurate recogniser; also knows English",
        "Apache-2.0",
        "https://huggingface.co/openai/whisper-small/resolve/973afd24965f72e36ca33b3055d56a652f456b4d",
        (
            File("config.json", 1_967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
            File("generation_config.json", 3_868, "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53"),
            File("tokenizer.json", 2_480_466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"),
            File("model.safetensors", 966_995_080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
        ),
    ),
    Model(
        "whisper-base",
        Kind.WHISPER,
        "A faster recogniser that makes more mistakes",
        "Apache-2.0",
        "https://huggingface.co/openai/whisper-base/resolve/e37978b90ca9030d5170a5c07aadb050351a65bb",
        (
            File("config.json", 1_983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
            File("generation_config.json", 3_807, "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4"),
            File("tokenizer.json", 2_480_466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"),
            File("model.safetensors", 290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
        ),
    ),
    Model(
        "vosk-small-cn",
        Kind.VOSK,
        "A light recogniser for slow laptops; Mandarin only",
        "Apache-2.0",
        "https://alphacephei.com/vosk/models",
        (
            File(
                "vosk-model-small-cn-0.22.zip",
                43_898_754,
                "3af8b0e7e0f835ae9d414ce5df580237a3cfb08d586c9fbbb0f7ff29ad5b14ba",
            ),
        ),
    ),
    Model(
        "piper-ljspeech",
        Kind.PIPER,
        "A natural English voice; needs the piper extra",
        "MIT",
        "https://huggingface.co/rhasspy/piper-voices/resolve/787e2bde51f316fdd6727dbe37b765f37c766413/en/en_US/ljspeech/medium",
        (
            File(
                "en_US-ljspeech-medium.onnx.json",
                4_972,
                "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
            ),
            File(
                "en_US-ljspeech-medium.onnx",
                63_531_379,
                "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
            ),
        ),
    ),
)
CATALOGUE = {model.name: model for model in _MODELS}


def megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} MB"
