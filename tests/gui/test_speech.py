"""The whole path: sound server, recogniser, decoder, window and voice, all real."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from kouyi.live.events import State
from tests.support.sound import espeak

KEY_WORDS = {
    "common_voice_zh-CN_18663018": ("房间", "saw", "room"),
    "common_voice_zh-CN_18661534": ("发生", "what", "happen"),
}


@pytest.fixture
def listener(launch, sound_server, whisper_model):
    return launch(models_folder=str(whisper_model.parent), speak=True)


def play(app, sound_server, sound, microphone="mic"):
    with ThreadPoolExecutor(1) as player:
        playing = player.submit(sound_server.play, sound, microphone)
        app.wait(playing.done)
        playing.result()


def wait_until_open(app):
    with app.qtbot.waitSignal(app.conversation.level_changed, timeout=90_000):
        pass


def test_real_mandarin_gives_english_in_the_window_and_at_the_speaker(listener, sound_server, clips):
    everyday = {clip.path.stem: clip for clip in clips("everyday")}
    app, cards = listener, listener.open("conversation").transcript.cards
    app.press("Start listening")
    wait_until_open(app)
    for count, (name, key_words) in enumerate(KEY_WORDS.items(), 1):
        app.wait(lambda: app.conversation.status.state == State.LISTENING)
        with sound_server.recording() as speaker:
            play(app, sound_server, everyday[name].path)
            app.wait(lambda count=count: len(app.finals()) == count)
            card = cards[app.finals()[-1].id]
            app.wait(card.isVisible)
            shown = app.texts(card).lower()
            assert all(word in shown for word in key_words), shown
            app.wait(lambda: speaker.seconds_of_sound() > 0.5)


def test_the_space_bar_listens_while_held_and_english_is_not_translated(listener, sound_server):
    app = listener
    subprocess.run(["xdotool", "keydown", "space"], check=True)
    try:
        app.wait_for_text("Let go of the space bar")
        wait_until_open(app)
        play(app, sound_server, espeak("Please sit down and tell me what happened."))
        assert app.conversation.status.listening
    finally:
        subprocess.run(["xdotool", "keyup", "space"], check=True)
    app.wait(app.finals)
    app.wait_for_text("Microphone off")
    assert "In English, not translated" in app.texts()
    assert "sit down" in app.texts(), app.finals()


def test_an_unplugged_microphone_is_reported_and_can_be_used_again(listener, sound_server):
    app = listener
    sound_server.add_microphone("lapel")
    app.services.sound.find_devices()
    app.choose("Listen to", "lapel")
    app.press("Start listening")
    wait_until_open(app)
    sound_server.unplug("lapel")
    app.wait_for_text("was unplugged")
    app.wait(lambda: not app.conversation.status.listening)
    sound_server.add_microphone("lapel")
    app.press("Try again")
    app.wait(lambda: app.conversation.status.listening)
    wait_until_open(app)
    assert "unplugged" not in app.texts()
    app.press("Stop listening")
    app.wait(lambda: not app.conversation.status.listening)
    sound_server.unplug("lapel")


def test_a_line_is_spoken_again_and_can_be_stopped(app, sound_server):
    card = app.translate("我想喝水。" * 60)  # would take far longer to say than the test waits
    with sound_server.recording() as speaker:
        app.press("Speak it again", card)
        app.wait(lambda: speaker.seconds_of_sound() > 0.2)
        app.press("Stop speaking")
        app.wait_for_text("Microphone off")
        assert speaker.seconds_of_sound() < 20


def test_the_first_run_checks_the_microphone_and_is_not_shown_again(launch, sound_server):
    app = launch(first_run_done=False)
    assert "one way, from Mandarin" in app.texts()
    app.press("Continue")
    app.press("Skip for now")
    with app.qtbot.waitSignal(app.services.sound.metered, timeout=90_000):
        pass
    assert "can hear you" not in app.texts()
    play(app, sound_server, espeak("Testing."))
    app.wait_for_text("Kouyi can hear you.")
    app.press("Start")
    assert "hank" in app.texts(app.translate("谢谢"))
    app.settle()
    assert "Welcome" not in launch().texts()


def test_the_first_run_offers_no_download_when_a_model_is_there(launch, whisper_model):
    app = launch(first_run_done=False, models_folder=str(whisper_model.parent))
    app.wait_for_text("Step 1 of 2")
    app.press("Continue")
    app.wait_for_text("Check your microphone")
