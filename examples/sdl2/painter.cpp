#include "painter.hpp"

#include <cmath>

#include "sheet.hpp"

namespace {

constexpr double degrees_per_radian = 57.29577951308232;

SDL_Texture *make_texture(SDL_Renderer *renderer, const uint32_t *pixels, int width, int height) {
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, nullptr, pixels, width * int{sizeof *pixels});
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

} // namespace

Painter::Painter(SDL_Renderer *renderer) : renderer_(renderer) {
    uint32_t pixels[sheet_height * sheet_width];
    for (int index = 0; index < sheet_height * sheet_width; index++) {
        pixels[index] = color_of(sheet[index / sheet_width][index % sheet_width]);
    }
    const uint32_t white = 0xffffffff;
    sheet_ = make_texture(renderer, pixels, sheet_width, sheet_height);
    white_ = make_texture(renderer, &white, 1, 1);
}

void Painter::paint(const Game &game) const {
    const uint32_t sky = game.background();
    SDL_SetRenderDrawColor(renderer_, Uint8(sky >> 16), Uint8(sky >> 8), Uint8(sky), SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_);
    twl::View<float> room[Game::most_nodes];
    for (const twl::View<float> &view : *game.stage().views(room)) {
        if (view.has_size && view.picture != TWL_PICTURE_NONE) paint(view, game.bank());
    }
}

// SDL takes a size, an angle and a flip, which can say all that a transform does but skew.
void Painter::paint(const twl::View<float> &view, const twl::Bank<> &bank) const {
    const twl::Point<float> across = view.transform.x_axis, down = view.transform.y_axis;
    const float width = (view.rect.max.x - view.rect.min.x) * std::hypot(across.x, across.y);
    const float height = (view.rect.max.y - view.rect.min.y) * std::hypot(down.x, down.y);
    const SDL_FRect place = {(view.bounds.min.x + view.bounds.max.x - width) / 2,
                             (view.bounds.min.y + view.bounds.max.y - height) / 2, width, height};
    const double angle = std::atan2(-down.x, down.y) * degrees_per_radian;
    const SDL_RendererFlip flip = across.x * down.y < across.y * down.x ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE;

    SDL_Texture *texture = white_;
    SDL_Rect frame = {0, 0, 1, 1};
    if (view.picture == TWL_PICTURE_IMAGE) {
        const twl_image image = *bank.image(view.image);
        texture = sheet_;
        frame = {image.frame[0], image.frame[1], image.frame[2], image.frame[3]};
    }
    SDL_SetTextureColorMod(texture, view.tint[0], view.tint[1], view.tint[2]);
    SDL_SetTextureAlphaMod(texture, Uint8(view.opacity * SDL_ALPHA_OPAQUE));
    SDL_RenderCopyExF(renderer_, texture, &frame, &place, angle, nullptr, flip);
}
