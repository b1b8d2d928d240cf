from game.storage.store import Store


def test_a_face_is_remembered_with_its_name(tmp_path):
    Store(tmp_path).names.remember_face("Ann", "pip")
    names = Store(tmp_path).names
    assert (names.face_of("ANN"), names.face_of("Bob"), names.recent()) == ("pip", "", [])
    names.remember_face("Ann", "toro")
    names.remember_face("Player 2", "sage")
    assert (names.face_of("Ann"), names.face_of("Player 2")) == ("toro", "")


def test_a_face_follows_a_rename_unless_the_new_name_has_one(tmp_path):
    store = Store(tmp_path)
    for name, face in {"Ann": "pip", "Bbo": "toro", "Anne": "sage", "Cat": "jinx"}.items():
        store.names.remember_face(name, face)
    for name, becomes in {"Bbo": "Bob", "Anne": "Ann", "Cat": ""}.items():
        store.rename(name, becomes)
    for names in (store.names, Store(tmp_path).names):
        faces = [names.face_of(name) for name in ("Ann", "Anne", "Bob", "Bbo", "Cat")]
        assert faces == ["pip", "", "toro", "", ""]
