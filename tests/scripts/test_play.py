import shutil


def test_a_first_launch_says_what_it_installs_and_a_second_installs_nothing(machine):
    said = machine.run("play").stderr
    assert "Installing the Python packages" in said
    assert "Installing system packages: libportaudio2" in said
    assert "--require-hashes" in machine.calls("uv")[0]
    assert machine.run("play").stderr == ""
    assert machine.calls("uv", "apt-get", "sudo", "python") == []


def test_arguments_input_output_and_status_belong_to_the_host(machine):
    done = machine.run("play", "--players", "Ana, $Ben *", "", stdin="clue\n", STATUS="2", status=2)
    assert done.stdout == "<--players><Ana, $Ben *><>clue\n"


def test_a_typed_game_needs_no_system_package(machine):
    machine.run("play", "play", "--typed")
    assert machine.calls("apt-get", "dpkg-query", "sudo") == []


def test_a_changed_lock_is_installed(machine):
    machine.run("play", "--typed")
    (machine.root / "requirements.lock").write_text("newer")
    machine.run("play", "--typed")
    assert machine.calls("uv")


def test_a_moved_checkout_is_installed_again(machine):
    machine.run("play", "--typed")
    machine.root = machine.root.rename(machine.root.with_name("moved"))
    machine.run("play", "--typed")
    assert machine.calls("uv")[-1].endswith("/moved")


def test_it_can_be_called_through_a_link(machine):
    (machine.state / "party").symlink_to(machine.root / "scripts" / "play")
    assert machine.run(machine.state / "party", "--typed").stdout == "<--typed>"


def test_a_failed_install_names_the_fix_and_is_tried_again(machine):
    machine.breaks("uv")
    assert "needs a network" in machine.run("play", status=1).stderr
    (machine.state / "uv.fails").unlink()
    machine.run("play")
    assert machine.calls("uv")


def test_without_root_it_names_the_command_and_goes_on(machine):
    (machine.bin / "sudo").unlink()
    done = machine.run("play", "doctor")
    assert "run as root: apt-get install libportaudio2" in done.stderr
    assert done.stdout == "<doctor>"


def test_once_there_is_sound_a_package_that_cannot_be_had_is_not_asked_for_again(machine):
    (machine.state / "packages").write_text("libportaudio2\n")
    machine.breaks("apt-get")
    assert "espeak-ng" in machine.run("play").stderr
    assert machine.run("play").stderr == ""


def test_a_system_without_apt_needs_only_python_packages(machine):
    (machine.bin / "apt-get").unlink()
    assert machine.run("play", "doctor").stdout == "<doctor>"
    assert machine.calls("sudo") == []


def test_with_no_python_it_installs_one_or_says_which_is_needed(machine):
    shutil.rmtree(machine.root / ".venv")
    said = machine.run("play", status=1).stderr
    assert "Installing system packages: python3 python3-venv" in said
    assert "Python 3.11 or later is needed" in said
