// A baked robot with states, sprites, a health bar and a button. README.md says how to play, and how to edit it live.

#include <algorithm>
#include <cstdio>

#include "bank_file.hpp"
#include "painter.hpp"

namespace {

constexpr int zoom = 4;
// In milliseconds. The bank's file is looked at this often even if nothing moves.
constexpr uint32_t longest_sleep = 100;

uint32_t script_time = 0;

void press(Game &game, char key) {
    switch (key) {
    case '<': return game.walk(-1);
    case '>': return game.walk(1);
    case '|': return game.walk(0);
    case '^': return game.jump();
    case 'h': return game.hurt();
    case 'b': return game.point_at(150, 8);
    case 'a': return game.point_at(0, 0);
    case '[': return game.set_pointer_down(true);
    case ']': return game.set_pointer_down(false);
    }
}

char key_of(const SDL_Event &event) {
    if (event.type == SDL_MOUSEBUTTONDOWN) return '[';
    if (event.type == SDL_MOUSEBUTTONUP) return ']';
    if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat) return 0;
    const SDL_Keycode code = event.key.keysym.sym;
    if (code == SDLK_LEFT || code == SDLK_RIGHT) {
        const Uint8 *held = SDL_GetKeyboardState(nullptr);
        return "<|>"[1 + held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]];
    }
    return event.type == SDL_KEYUP ? 0 : code == SDLK_SPACE ? '^' : code == SDLK_h ? 'h' : 0;
}

void play(Game &game, BankFile &file, const Painter &painter, SDL_Renderer *renderer) {
    while (true) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return;
            if (event.type == SDL_MOUSEMOTION) game.point_at(float(event.motion.x) / zoom, float(event.motion.y) / zoom);
            press(game, key_of(event));
        }
        file.reload_if_changed(game);
        game.frame();
        painter.paint(game);
        SDL_RenderPresent(renderer);
        SDL_WaitEventTimeout(nullptr, static_cast<int>(std::min(game.sleep_time(), longest_sleep)));
    }
}

void play_script(Game &game, BankFile &file, std::string_view keys) {
    for (const char key : keys) {
        if (key == '?') {
            std::fputs("robot: press Enter to go on\n", stderr);
            std::getchar();
        }
        press(game, key);
        file.reload_if_changed(game);
        script_time += 100;
        game.frame();
    }
}

bool save_screen(SDL_Renderer *renderer, const char *path) {
    const Uint32 format = SDL_PIXELFORMAT_BGR24;
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, Game::width * zoom, Game::height * zoom, 24, format);
    const bool is_saved = shot && SDL_RenderReadPixels(renderer, nullptr, format, shot->pixels, shot->pitch) == 0 &&
                          SDL_SaveBMP(shot, path) == 0;
    SDL_FreeSurface(shot);
    return is_saved;
}

int fail() {
    std::fprintf(stderr, "robot: %s\n", SDL_GetError());
    return 1;
}

} // namespace

int main(int count, char **arguments) {
    const bool watches = count >= 3 && std::string_view(arguments[1]) == "--watch";
    BankFile file(watches ? arguments[2] : "");
    if (watches) count -= 2, arguments += 2;
    if (count != 1 && count != 3) {
        std::fputs("usage: robot [--watch BANK.twl] [KEYS OUT.bmp]\n", stderr);
        return 2;
    }
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail();
    std::atexit(SDL_Quit);
    if (SDL_CreateWindowAndRenderer(Game::width * zoom, Game::height * zoom, 0, &window, &renderer) != 0) return fail();
    SDL_RenderSetScale(renderer, zoom, zoom);

    const Painter painter(renderer);
    if (count == 1) {
        Game game([] { return SDL_GetTicks(); });
        play(game, file, painter, renderer);
        return 0;
    }
    Game game([] { return script_time; });
    play_script(game, file, arguments[1]);
    painter.paint(game);
    return save_screen(renderer, arguments[2]) ? 0 : fail();
}
