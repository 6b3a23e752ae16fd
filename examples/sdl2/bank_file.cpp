#include "bank_file.hpp"

#include <fstream>
#include <iostream>
#include <iterator>

void BankFile::reload_if_changed(Game &game) {
    if (path_.empty()) return;
    std::error_code error;
    const Stamp stamp{std::filesystem::last_write_time(path_, error), std::filesystem::file_size(path_, error)};
    if (std::exchange(seen_, stamp) == stamp) return;
    if (error) return say(error.message());

    std::ifstream file(path_, std::ios::binary);
    if (!file) return say("it cannot be opened");
    say(game.reload({std::istreambuf_iterator<char>(file), {}}).value_or("loaded"));
}

void BankFile::say(std::string_view what) const {
    std::cerr << "robot: " << path_.string() << ": " << what << '\n';
}
