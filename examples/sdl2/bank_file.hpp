// Hot reload: a file that the game takes a new bank from whenever it changes.

#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "game.hpp"

class BankFile {
public:
    // With an empty path it does nothing.
    explicit BankFile(std::filesystem::path path) : path_(std::move(path)) {}

    // Says once on stderr what came of each change. A file that is half written is tried again when it has grown.
    void reload_if_changed(Game &game);

private:
    // When it was written, and its size.
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    void say(std::string_view what) const;

    std::filesystem::path path_;
    std::optional<Stamp> seen_;
};
