// scaffold
use crate::render::{text::*, *};
use tweenlet::{math::Ticks, play::Wake};
#[derive(Debug)]#[cfg_attr(feature = "defmt", derive(defmt::Format))] pub struct Error;
impl core::fmt::Display for Error { fn fmt(&self, _: &mut core::fmt::Formatter) -> core::fmt::Result {Ok(())} } impl core::error::Error for Error{}
pub struct Layout(Area); impl Layout { pub const SQUARE: Self = Self(Area::new(0..240,0..240)); pub const WIDE: Self = Self(Area::new(0..128,0..64)); pub(crate) fn screen(&self)->Area{self.0} }
pub struct Memory; impl Memory { pub const fn new()->Self{Self} }
pub struct App<'m>(&'m mut Memory, u32);
impl<'m> App<'m> {
 pub fn new(_: &Layout, m:&'m mut Memory)->Result<Self,Error>{Ok(Self(m,0))}
 pub fn advance(&mut self,t:Ticks)->Result<(),Error>{self.1+=t.get();Ok(())}
 pub fn press(&mut self,_:crate::Button)->Result<(),Error>{Ok(())}
 pub fn go_home(&mut self)->Result<(),Error>{Ok(())}
 pub fn report_changes(&mut self,d:&mut Damage){d.add_all()}
 pub fn next_wake(&self)->Wake{Wake::NextFrame}
 pub fn frame<'a>(&'a self,d:&'a mut Damage)->Frame<'a>{
  let mut f=Frame::new(d,0x10a5); let all=Area::new(0..240,0..240); let w=Ink{color:0xffff,opacity:32};
  for (font,t,y) in [(&SMALL,"abcdefghijklmnopqrstuvwxyz",6),(&SMALL,"easing physics sprites quit",18),(&MEDIUM,"tweenlet paused",36),(&MEDIUM,"abcdefghijklmnopqrstuv",56),(&MEDIUM,"wxyz jump out elastic",80),(&LARGE,"tweenlet ~",108)] { f.add(Form::Text(Text::new(font,t,2,y)),w,&all); }
  f.add(Form::Blob(Blob::new([1920,2500],[1600,400],[200,200],0)),Ink{color:0x8bff,opacity:32},&all);
  f.add(Form::Blob(Blob::new([900+(self.1>>8) as i32%1000,3200],[400,500],[400,500],80)),Ink{color:0xfe4a,opacity:32},&all);
  if self.1>7200 {f.add(Form::Blob(Blob::new([1920,1920],[1920,1920],[0,0],0)),Ink{color:0,opacity:12},&all);}
  f }
}
