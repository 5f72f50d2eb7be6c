/*{"INPUTS":[{"NAME":"a","TYPE":"color","DEFAULT":[1,2]},{"NAME":"i","TYPE":"image"}],
"IMPORTED":{"p":{"PATH":"p.png"}},"PERSISTENT_BUFFERS":{"t":{"FLOAT":"true"}},
"PASSES":[{"TARGET":"t","WIDTH":"max($WIDTH/2,-$a)","HEIGHT":3},{}]}*/
void main(){gl_FragColor=IMG_THIS_PIXEL(t)+IMG_PIXEL(p,_i_imgSize);}
