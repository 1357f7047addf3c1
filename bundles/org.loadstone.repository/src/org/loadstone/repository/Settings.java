package org.loadstone.repository;

import java.util.Optional;

/** What each user has chosen in this workspace. */
public final class Settings {
    private final Store store;

    static final class Setting {
        String name;
        private String content;
    }

    Settings(Store store) {
        this.store = store;
    }

    public Optional<String> get(String name) {
        return store.first(Setting.class, "where name = ?", ofUser(name)).map(setting -> setting.content);
    }

    public void set(String name, String value) {
        Setting setting = new Setting();
        setting.name = ofUser(name);
        setting.content = value;
        store.write(() -> {
            if (get(name).isPresent()) {
                store.update(setting);
            } else {
                store.insert(setting);
            }
        });
    }

    private String ofUser(String name) {
        return store.user() + "/" + name;
    }
}
